import { at, groupBy, perObject } from '../base/collections';
import type { PulumiProfileKey } from '../model/settings';
import type { BlockId, InstanceId } from '../model/stack';
import type { Decision } from './decision';

export type EngineKey = 'opentofu' | PulumiProfileKey;

/** An index into `Run.steps`. */
export type StepIndex = number;
export type Op = 'create' | 'update' | 'delete' | 'read' | 'forget' | 'invoke';

/** One engine's way through one change, predicted or recorded. */
export interface Run {
  engine: EngineKey;
  /** "OpenTofu", "Terraform", "Pulumi (HCL)". */
  label: string;
  recorded: boolean;
  /** Steps and joins. Unless there is a cycle, each comes after all that it waits for. */
  steps: readonly Step[];
  /** By instance. */
  decisions: readonly ScheduledDecision[];
  /** Each waits for the next, and the last for the first. Nothing starts in a cyclic run. */
  cycle: StepIndex[] | null;
  /** Seconds until the last step ends. */
  duration: number;
  caveats: Caveat[];
}

export interface ScheduledDecision extends Decision {
  /** Its create, update, read or invocation. */
  apply: StepIndex | null;
  /** Its delete or forget. */
  remove: StepIndex | null;
}

/** Where the real engine would refuse this change or need help, which the run leaves out in order to show the rest. */
export interface Caveat {
  kind:
    | 'errored'
    | 'forgotten'
    | 'ephemeral'
    | 'importing'
    | 'protected'
    | 'prevent-destroy'
    | 'drifted'
    | 'tainted'
    | 'enabled'
    | 'keeps-old'
    | 'actions';
  instances: InstanceId[];
  /** Where it is the configuration that is refused, even a block or a module call without instances. */
  blocks?: BlockId[];
}

export interface Step {
  /** `<op> <address>` for a step; free for a join. */
  id: string;
  /** What the reader calls its resource, where that is not the address. */
  title?: string;
  /** Pulumi only edits its state: the object is retained, or goes with another. */
  skipsProvider?: true;
  /** A join is a point where steps meet and no time passes. */
  op: Op | 'join';
  /** Null for a join. */
  instance: InstanceId | null;
  waits: Wait[];
  /** Seconds from the start; null when it never starts. */
  start: number | null;
  end: number | null;
  failed: boolean;
  /** Still running where a log is cut off, which is then given as its `end`. */
  unfinished?: true;
  /** It failed, yet the provider's work was done: the object is tainted, or a check failed on it. */
  tookEffect?: true;
  /** Another attempt ran this step too, and that run of it stands. */
  superseded?: true;
  timing: 'estimated' | 'measured' | 'given';
  /** Its log tells no time finer than a second. */
  wholeSeconds?: true;
}

export function stepsOf({ steps, decisions }: Run, id: InstanceId): { apply?: Step; remove?: Step } {
  const { apply, remove } = at(decisions, id);
  return { apply: steps[apply ?? -1], remove: steps[remove ?? -1] };
}

/** With those of earlier attempts, which no decision names. */
export const stepsByInstance = perObject((steps: Run['steps']) => groupBy(steps.keys(), (n) => at(steps, n).instance));

/** Whether the provider's work was done. */
export function tookEffect(step: Step | undefined): boolean {
  return !!step && (step.tookEffect ?? (step.end !== null && !step.failed && !step.unfinished));
}

/** `inferred` rests on a guess about the inputs; `chance` is a race, or an order that the inputs do not reveal. */
export type Certainty = 'guaranteed' | 'inferred' | 'chance';

export interface Wait {
  on: StepIndex;
  rule: WaitRule;
  certainty: Certainty;
}

export type WaitRule =
  /** Passes on the waits of a join, and adds no reason of its own. */
  | 'through'
  | 'reference'
  | 'depends-on'
  | 'module'
  | 'provider'
  | 'check'
  | 'action-trigger'
  | 'delete-before-create'
  | 'create-before-delete'
  | 'dependents-deleted-first'
  | 'old-dependency-gone'
  | 'dying-dependent-gone'
  | 'outlives-users'
  | 'outlives-dependencies'
  | 'decided-at-registration'
  | 'condemned-chain'
  | 'final-deletes'
  | 'delete-waves'
  | 'unlucky-order';

/** The configuration has something that pulumi-hcl does not take. */
export const REJECTED: Caveat['kind'][] = ['enabled', 'keeps-old', 'actions'];

export function isRejected({ caveats }: Run): boolean {
  return caveats.some(({ kind }) => REJECTED.includes(kind));
}
