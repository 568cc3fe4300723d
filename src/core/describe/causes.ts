/** Says why an engine does what it does to an instance, and what each edit sets off. */
import { decidingReasons, groupByCause, mainReason, tellingSide, type Cause } from '../analysis/causes';
import type { Prediction } from '../analysis/predict';
import { rootsOf } from '../analysis/root-causes';
import { at, groupBy, perObject, unique } from '../base/collections';
import { topOf } from '../base/paths';
import { listInWords, plural } from '../base/words';
import type { Confidence } from '../engines/confidence';
import { hasSource, type Action, type Decision, type Reason } from '../engines/decision';
import type { Run } from '../engines/run';
import { blockOf, plannedOf, propertyOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { reasonInWords } from './reasons';
import { describeInstances, DOES, engineName } from './wording';

/** Why one engine does what it does to one instance. */
export interface Explanation extends Confidence {
  /** "OpenTofu replaces it, deleting first". */
  headline: string;
  /** From the first cause to the instance itself. Empty when nothing touches it. */
  chain: ChainLink[];
  /** Further reasons that would each be enough, or that change it as well. */
  otherReasons: string[];
  roots: InstanceId[];
}

export interface ChainLink {
  instance: InstanceId;
  /** One clause: "subnet_id forces replacement". */
  text: string;
}

export interface CauseGroup extends Cause {
  /** "cidr_block changed on module.network.aws_vpc.this". */
  title: string;
  /** "1 edit → 72 replacements, 3 updates". */
  summary: string;
}

const MOST_OTHER_REASONS = 8;

export function explainDecision(prediction: Prediction, side: Side, id: InstanceId): Explanation {
  const { model } = prediction;
  const run = prediction.runs[side];
  const decision = at(run.decisions, id);
  const chain = new Map<InstanceId, ChainLink>();
  for (let instance: InstanceId | undefined = id; instance !== undefined && !chain.has(instance);) {
    const reason = mainReason(at(run.decisions, instance));
    if (!reason) {
      const idle = instance === id ? idleTrigger(model, run, id) : undefined;
      if (idle) chain.set(id, { instance: id, text: reasonInWords(model, run.decisions, id, idle) });
      break;
    }
    chain.set(instance, { instance, text: reasonInWords(model, run.decisions, instance, reason) });
    instance = hasSource(reason) ? reason.source : undefined;
  }
  const others = decision.reasons.filter((reason) => reason !== mainReason(decision)).slice(0, MOST_OTHER_REASONS);
  return {
    headline: headlineOf(model, run, id, decision),
    chain: [...chain.values()].toReversed(),
    otherReasons: unique(others.map((reason) => reasonInWords(model, run.decisions, id, reason))),
    roots: rootsOf(prediction, side, id),
    basis: decision.basis,
    guesses: decision.guesses,
  };
}

/** A trigger that the reader may expect to fire, since what it names is being created. */
function idleTrigger(model: Model, { decisions }: Run, id: InstanceId): Reason | undefined {
  const reasons = at(model.instances, id).triggers.flatMap(({ group, attribute }): Reason[] => {
    const source = at(model.groups, group).find((one) => at(decisions, one).action === 'create');
    return source === undefined ? [] : [{ kind: 'trigger', how: 'same', source, attribute }];
  });
  return reasons[0];
}

function headlineOf(model: Model, run: Run, id: InstanceId, { action, createFirst }: Decision): string {
  const engine = engineName(run);
  if (action === 'replace') return `${engine} replaces it, ${createFirst ? 'creating' : 'destroying'} first`;
  if (action === 'read') return `${engine} reads it during the apply`;
  if (action !== 'none') return `${engine} ${DOES[action]} it`;
  const isIdleUpdate = run.engine === 'opentofu' && plannedOf(model, id).action === 'update';
  return isIdleUpdate ? `${engine} plans an update that has nothing to do` : `${engine} keeps it`;
}

export const causeGroups = perObject((prediction: Prediction): CauseGroup[] =>
  groupByCause(prediction).map((cause) => ({
    ...cause,
    title: causeTitle(prediction, cause.roots),
    summary: summaryOf(prediction, cause),
  })),
);

function causeTitle(prediction: Prediction, roots: InstanceId[]): string {
  const { model, runs } = prediction;
  const first = at(roots, 0);
  const run = runs[tellingSide(prediction, first)];
  const reasons = decidingReasons(at(run.decisions, first));
  const changed = unique(reasons.flatMap((reason) => (reason.kind === 'edited' ? reason.argument : [])));
  // An argument that the provider derives, such as tags_all, only repeats the edit.
  const written = changed.filter((path) => blockOf(model, first).written.includes(topOf(path)));
  const paths = written.length ? written : changed;
  const edited = (paths.length > 1 ? unique(paths.map(topOf)) : paths).map((path) => propertyOf(model, first, path));
  const subjects = describeInstances(model, roots);
  if (edited.length)
    return `${listInWords(edited.length > 3 ? [...edited.slice(0, 2), `${edited.length - 2} more`] : edited)} changed on ${subjects}`;
  if (reasons[0]?.kind === 'new') return `${subjects} ${roots.length > 1 ? 'are' : 'is'} new`;
  if (model.plan?.mode === 'destroy' && reasons[0]?.kind === 'removed') return 'This plan destroys everything';
  if (reasons[0]?.kind === 'vanished')
    return `${subjects} ${roots.length > 1 ? 'were' : 'was'} deleted outside the configuration`;
  if (reasons[0]?.kind === 'removed') return `${subjects} ${roots.length > 1 ? 'are' : 'is'} removed`;
  return reasons[0] ? `${subjects}: ${reasonInWords(model, run.decisions, first, reasons[0])}` : subjects;
}

const NOUNS: [Action, string][] = [
  ['replace', 'replacement'],
  ['delete', 'delete'],
  ['create', 'create'],
  ['update', 'update'],
  ['read', 'deferred read'],
  ['forget', 'state removal'],
  ['invoke', 'action'],
];

/** These come about with no change to the configuration. */
const UNEDITED: (Reason['kind'] | undefined)[] = ['vanished', 'drift', 'tainted', 'deposed', 'requested', 'invoked'];

function summaryOf(prediction: Prediction, { roots, instances }: Cause): string {
  const { model, sides, runs } = prediction;
  const isPulumis = model.plan?.program && sides.includes('pulumi');
  const byAction = groupBy(
    instances,
    (id): string => (isPulumis ? at(runs.pulumi.decisions, id) : plannedOf(model, id)).action,
  );
  const parts = NOUNS.flatMap(([action, noun]) =>
    byAction.has(action) ? plural(byAction.get(action)?.length ?? 0, noun) : [],
  );
  const pulumiOnly = byAction.get('no-op')?.length;
  if (pulumiOnly && sides.includes('pulumi')) parts.push(`${pulumiOnly} more on Pulumi only`);
  const spared = byAction.get('none')?.length;
  if (spared && sides.includes('opentofu')) parts.push(`${spared} more on OpenTofu only`);
  const first = at(roots, 0);
  const reason = mainReason(at(runs[tellingSide(prediction, first)].decisions, first));
  if (model.plan?.mode === 'destroy' || UNEDITED.includes(reason?.kind)) return parts.join(', ');
  const edits = new Set(roots.map((root) => blockOf(model, root))).size;
  return `${plural(edits, 'edit')} → ${parts.join(', ')}`;
}
