/** Which change brings about which. */
import { at, groupBy, perObject, pushTo, remember, unique } from '../base/collections';
import { hasSource, type Decision, type Reason, type Source } from '../engines/decision';
import { plannedAction } from '../engines/plan-reasons';
import type { Run } from '../engines/run';
import { blockOf, plannedAttribute } from '../model/lookup';
import type { Model } from '../model/model';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { Prediction } from './predict';

const NONE: InstanceId[] = [];
const takingPart = perObject<Run, Map<string, InstanceId[]>>(() => new Map());

/** The members of a reason's group that take part in it. */
export function sourcesOf(model: Model, run: Run, { source, origin }: Source): InstanceId[] {
  const members = origin ? at(model.groups, origin.group) : NONE;
  if (!origin || members.length < 2) return [source];
  const takesPart = (id: InstanceId): boolean =>
    run.engine === 'opentofu'
      ? plannedAttribute(model, id, origin.attribute) !== 'same'
      : at(run.decisions, id).action !== 'none';
  return remember(takingPart(run), `${origin.group} ${origin.attribute}`, () =>
    members.filter((id) => id === source || takesPart(id)),
  );
}

/** Everything that changes because this instance does. */
export function changesCausedBy({ model, runs }: Prediction, side: Side, id: InstanceId): InstanceId[] {
  const run = runs[side];
  // Readers are filed under their list of sources, which many of them share.
  const readers = new Map<InstanceId[] | InstanceId, InstanceId[]>();
  const lists = new Map<InstanceId, InstanceId[][]>();
  run.decisions.forEach((decision, reader) => {
    for (const reason of decision.action === 'none' ? [] : decidingReasons(decision).filter(hasSource)) {
      const sources = sourcesOf(model, run, reason);
      if (sources.length > 1 && !readers.has(sources)) for (const source of sources) pushTo(lists, source, sources);
      pushTo(readers, sources.length > 1 ? sources : reason.source, reader);
    }
  });
  const dragged = new Set([id]);
  for (const source of dragged) {
    for (const key of [source, ...(lists.get(source) ?? [])]) {
      for (const reader of readers.get(key) ?? []) dragged.add(reader);
      readers.delete(key);
    }
  }
  dragged.delete(id);
  return [...dragged];
}

/** The side whose reasons tell an instance's story: the plan's, unless only Pulumi touches it. */
export function tellingSide({ runs }: Prediction, id: InstanceId): Side {
  return at(runs.opentofu.decisions, id).reasons.length ? 'opentofu' : 'pulumi';
}

/** The reasons that account for the action: for a replacement, those that force it. */
export function decidingReasons({ action, reasons }: Decision): readonly Reason[] {
  const isIncidental = (reason: Reason): boolean =>
    ('forces' in reason && !reason.forces) || ('how' in reason && reason.how === 'same');
  const deciding = action === 'replace' ? reasons.filter((reason) => !isIncidental(reason)) : [];
  return deciding.length ? deciding : reasons;
}

/** Where there are several, the one that leads further back, since undoing the nearer would not be enough. */
export function mainReason(decision: Decision): Reason | undefined {
  const reasons = decidingReasons(decision);
  return decision.action === 'replace' && reasons[0]?.kind === 'edited'
    ? (reasons.find(hasSource) ?? reasons[0])
    : reasons[0];
}

/** Whether it would change as it does even if it read nothing. */
export function hasOwnReason(run: Run, id: InstanceId): boolean {
  const { reasons, action } = at(run.decisions, id);
  return reasons.some((one) => !('source' in one) && (action !== 'replace' || !('forces' in one) || one.forces));
}

/** What either engine touches, or the plan lists as changing. */
export function changingInstances({ model, runs }: Prediction): InstanceId[] {
  return [...model.instances.keys()].filter(
    (id) => plannedAction(model, id) !== 'none' || at(runs.pulumi.decisions, id).action !== 'none',
  );
}

/** Those, and the instances that are only moved or imported. */
export const notableInstances = perObject((prediction: Prediction): InstanceId[] => {
  const changing = new Set(changingInstances(prediction));
  return prediction.model.instances.flatMap(({ previousAddress, importing }, id) =>
    changing.has(id) || previousAddress || importing ? id : [],
  );
});

export interface Descent {
  /** Where its chain of main reasons begins. */
  root: InstanceId;
  /** The nearest deferred read on that chain, itself not counted. */
  read: InstanceId | null;
}

function descents(
  model: Model,
  decisionOf: (id: InstanceId) => Decision,
  parentOf: (decision: Decision) => Reason | undefined,
): Descent[] {
  const found: Descent[] = [];
  const sourceOf = (id: InstanceId): InstanceId | undefined => {
    const reason = parentOf(decisionOf(id));
    return reason && hasSource(reason) ? reason.source : undefined;
  };
  // Inferred references can form a loop, so there is no order in which every source comes first.
  for (const start of model.instances.keys()) {
    const chain: InstanceId[] = [];
    let source: InstanceId | undefined = start;
    for (; source !== undefined && !found[source]; source = sourceOf(source)) {
      found[source] = { root: source, read: null };
      chain.push(source);
    }
    for (const id of chain.toReversed()) {
      if (source !== undefined) {
        const { root, read } = at(found, source);
        found[id] = { root, read: decisionOf(source).action === 'read' ? source : read };
      }
      source = id;
    }
  }
  return found;
}

/** A resource with a reason of its own is still filed under what would replace it anyway. */
function upstreamReason(run: Run, { reasons }: Decision): Reason | undefined {
  const forces = (reason: Reason): boolean => ('forces' in reason ? reason.forces : reason.kind === 'trigger');
  return reasons.find(
    (one, place) => hasSource(one) && (place === 0 || forces(one)) && at(run.decisions, one.source).reasons.length > 0,
  );
}

const descentsByRun = new WeakMap<Run, Descent[]>();

/** The one cause under which an instance is filed. */
export function descentOf({ model, runs }: Prediction, side: Side, id: InstanceId): Descent {
  const run = runs[side];
  const decisionOf = (one: InstanceId): Decision => at(run.decisions, one);
  return at(
    remember(descentsByRun, run, () => descents(model, decisionOf, (one) => upstreamReason(run, one))),
    id,
  );
}

/** The changes that one edit is the first cause of, the roots included. */
export interface Cause {
  id: string;
  roots: InstanceId[];
  instances: InstanceId[];
}

/** The largest group comes first. */
export function groupByCause(prediction: Prediction): Cause[] {
  const { model, runs } = prediction;
  const decisionOf = (id: InstanceId): Decision => at(runs[tellingSide(prediction, id)].decisions, id);
  const told = descents(model, decisionOf, mainReason);
  const rootOf = (id: InstanceId): InstanceId => at(told, id).root;
  const editOf = (id: InstanceId): string => {
    const kind = mainReason(decisionOf(rootOf(id)))?.kind;
    return kind === 'new' || kind === 'removed' || kind === 'vanished'
      ? `cause:${kind}`
      : `cause:${blockOf(model, rootOf(id)).address} ${kind}`;
  };
  const groups = groupBy(changingInstances(prediction), editOf);
  return Array.from(groups, ([id, instances]) => ({ id, roots: unique(instances.map(rootOf)), instances })).sort(
    (a, b) => b.instances.length - a.instances.length,
  );
}
