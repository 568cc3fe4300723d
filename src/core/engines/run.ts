import type { InstanceId, Origin } from '../model/model';

/** The left and the right pane. `opentofu` is whichever of OpenTofu and Terraform wrote the plan. */
export type Side = 'opentofu' | 'pulumi';
export const SIDES: readonly Side[] = ['opentofu', 'pulumi'];

export type PulumiProfileKey =
  'pulumi-hcl' | 'pulumi-native' | 'pulumi-hcl-set-parity' | 'pulumi-hcl-order-parity' | 'pulumi-hcl-replace-with';
export type EngineKey = 'opentofu' | PulumiProfileKey;

/** An index into `Run.steps`. */
export type StepIndex = number;
export type Op = 'create' | 'update' | 'delete' | 'read' | 'forget';

/** One engine's way through one change, predicted or recorded. */
export interface Run {
  engine: EngineKey;
  /** "OpenTofu", "Terraform", "Pulumi (HCL)". */
  label: string;
  recorded: boolean;
  /** Steps and joins. Unless there is a cycle, each comes after all that it waits for. */
  steps: Step[];
  /** By instance. */
  decisions: Decision[];
  /** Each waits for the next, and the last for the first. Nothing starts in a cyclic run. */
  cycle: StepIndex[] | null;
  /** Seconds until the last step ends. */
  duration: number;
  /** Where the real engine would refuse this change or need help, in sentences. */
  caveats: string[];
}

export interface Step {
  /** `<op> <address>` for a step; free for a join. */
  id: string;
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
  timing: 'estimated' | 'measured' | 'given';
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

/** `observed`: a state or log proves it. `known`: the plan, sources or catalog decide it. `assumed`: a guess. */
export type Basis = 'observed' | 'known' | 'assumed';

export interface Confidence {
  basis: Basis;
  /** Ids of the guesses that it rests on. */
  guesses: readonly string[];
}

export type Action = 'none' | 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget';

/** What one engine does to one instance, and why. */
export interface Decision extends Confidence {
  action: Action;
  createFirst: boolean;
  /** The deciding reason first. For `none`, why a planned change is not made. */
  reasons: readonly Reason[];
  /** Its create, update or read. */
  apply: StepIndex | null;
  /** Its delete or forget. */
  remove: StepIndex | null;
}

export type Reason =
  | { kind: 'new' | 'vanished' | 'removed' | 'deposed' | 'tainted' | 'requested' | 'provider-says' | 'trigger-edited' }
  /** The argument's own value was changed. */
  | { kind: 'edited' | 'drift'; argument: string; forces: boolean }
  /** The argument reads something that `changed`, that only became `unknown`, or that came back the `same`. */
  | ({ kind: 'reads'; argument: string; forces: boolean; how: 'changed' | 'unknown' | 'same' } & Source)
  | ({ kind: 'trigger'; how: 'changed' | 'unknown' | 'same' } & Source)
  /** A data source waits for the apply because of a pending change. */
  | ({ kind: 'deferred' } & Source)
  /** Pulumi's probe found that the argument reads a resource that `root`'s replacement takes with it. */
  | ({ kind: 'condemned' | 'marked'; argument: string; root: InstanceId } & Source)
  | ({ kind: 'replace-with' } & Source);

export interface Source {
  /** One instance, standing for its group when a splat reads many. */
  source: InstanceId;
  attribute: string | null;
  origin?: Origin;
}
