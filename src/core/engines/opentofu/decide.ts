/** What OpenTofu does to each instance, which the plan has settled, and why. */
import { BlockGraph } from '../../model/block-graph';
import type { Argument, Instance, InstanceId, Model, Origin } from '../../model/model';
import { at, perObject } from '../../base/collections';
import { findComponents } from '../../base/graph';
import type { Assumptions } from '../assumptions';
import { changeForces } from '../forcing';
import { KNOWN, OBSERVED } from '../confidence';
import { plannedAction, plannedSource } from '../planned';
import type { Decision, Reason } from '../run';
import { anyDiffers, ValueOracle, type Outcome } from '../value-oracle';

export interface OpenTofuDecisions {
  oracle: ValueOracle;
  /** Planned updates that turn out to have nothing to do, and those that rest on a guess. */
  updates: Map<InstanceId, Outcome & { reasons?: Reason[] }>;
}

/** Instances, each after those that it reads. */
export const inDependencyOrder = perObject((model: Model): InstanceId[] => {
  const graph = new BlockGraph(model.blocks);
  return findComponents(graph.size, graph.waitsOf).order.flatMap((node) => model.blocks[node]?.instances ?? []);
});

/** An update whose unknown values all come back the same makes no call. */
export function decideUpdates(model: Model, assumptions: Assumptions): OpenTofuDecisions {
  const updates: OpenTofuDecisions['updates'] = new Map();
  const oracle = new ValueOracle(model, assumptions, { outcomeOf: (id) => updates.get(id) });
  for (const id of inDependencyOrder(model)) {
    const { action, arguments: all, observed } = at(model.instances, id);
    const changing = action === 'update' ? all.filter(({ planned }) => planned !== 'same') : [];
    if (!changing.length) continue;
    const diff = anyDiffers(changing, (argument) => oracle.argument(id, argument));
    const confidence = observed === 'unchanged' && !diff.differs ? OBSERVED : diff.confidence;
    if (diff.differs) updates.set(id, { action: 'update', confidence });
    else updates.set(id, { action: 'none', confidence, reasons: sparedReasons(oracle, id, changing) });
  }
  return { oracle, updates };
}

/** Says which unknown values came back the same. */
export function sparedReasons(oracle: ValueOracle, id: InstanceId, all: readonly Argument[]): Reason[] {
  const reasons = all.flatMap((argument): (Reason & { forces: boolean })[] => {
    const { differs, source } =
      argument.planned === 'unknown' ? oracle.argument(id, argument) : { differs: true, source: undefined };
    return differs || !source
      ? []
      : [{ kind: 'reads', argument: argument.path, forces: !!argument.forces, how: 'same', ...source }];
  });
  return forcingFirst(reasons);
}

export function forcingFirst(reasons: Reason[]): Reason[] {
  const rank = (reason: Reason): number => ('forces' in reason && !reason.forces ? 1 : 0);
  return reasons.length > 1 ? reasons.toSorted((a, b) => rank(a) - rank(b)) : reasons;
}

export function decisionsOf(model: Model, assumptions: Assumptions, { updates }: OpenTofuDecisions): Decision[] {
  return model.instances.map((instance, id) => {
    const update = updates.get(id);
    const { basis, guesses } = update?.confidence ?? KNOWN;
    const reasons = update?.reasons ?? plannedReasons(model, assumptions, id);
    const action = update?.action ?? plannedAction(instance);
    return { action, createFirst: instance.createFirst ?? false, reasons, basis, guesses, apply: null, remove: null };
  });
}

const NO_REASONS: Reason[] = [];

export function plannedReasons(model: Model, assumptions: Assumptions, id: InstanceId): Reason[] {
  const instance = at(model.instances, id);
  switch (instance.action) {
    case 'create':
      return [{ kind: instance.vanished ? 'vanished' : 'new' }];
    case 'delete':
    case 'forget':
      return [{ kind: instance.deposed === undefined ? 'removed' : 'deposed' }];
    case 'read':
      return deferralReasons(model, instance);
    case 'update':
    case 'replace':
      return changeReasons(model, assumptions, id);
    default:
      return NO_REASONS;
  }
}

/** The reasons that hold whatever the values turn out to be. */
export function orderedReplacement({ action, actionReason }: Instance): Reason | null {
  if (action !== 'replace') return null;
  if (actionReason === 'replace_because_tainted') return { kind: 'tainted' };
  return actionReason === 'replace_by_request' ? { kind: 'requested' } : null;
}

function changeReasons(model: Model, assumptions: Assumptions, id: InstanceId): Reason[] {
  const instance = at(model.instances, id);
  const ordered = orderedReplacement(instance);
  const reasons: Reason[] = ordered ? [ordered] : [];
  for (const origin of instance.action === 'replace' ? instance.triggers : []) {
    const changed = plannedSource(model, origin, 'changed');
    const source = changed ?? plannedSource(model, origin, 'unknown');
    if (source)
      reasons.push({ kind: 'trigger', how: changed || origin.attribute === null ? 'changed' : 'unknown', ...source });
  }
  for (const argument of instance.arguments) {
    if (argument.planned === 'same') continue;
    const forces = instance.action === 'replace' && changeForces(model, assumptions, id, argument).forces;
    reasons.push(...argumentReasons(model, argument, forces));
  }
  const isExplained = reasons.some((reason) => instance.action === 'update' || !('forces' in reason) || reason.forces);
  return forcingFirst(isExplained ? reasons : [{ kind: 'provider-says' }, ...reasons]);
}

export function argumentReasons(
  model: Model,
  { path, planned, origins, drifted, edited }: Argument,
  forces: boolean,
): Reason[] {
  const from = (how: 'changed' | 'unknown'): Reason[] =>
    origins.flatMap((origin): Reason[] => {
      const source = plannedSource(model, origin, how);
      return source ? [{ kind: 'reads', argument: path, forces, how, ...source }] : [];
    });
  const direct = from(planned === 'changed' ? 'changed' : 'unknown');
  const itself: Reason[] =
    direct.length && !edited ? [] : [{ kind: drifted ? 'drift' : 'edited', argument: path, forces }];
  return [...itself, ...direct, ...from(planned === 'changed' ? 'unknown' : 'changed')];
}

/** A read waits for the apply if an argument is unknown, or if a resource that it names has a pending change. */
function deferralReasons(model: Model, instance: Instance): Reason[] {
  const unknown = instance.arguments.flatMap((argument) =>
    argument.planned === 'unknown'
      ? argumentReasons(model, argument, false).filter(({ kind }) => kind === 'reads')
      : [],
  );
  if (unknown.length) return unknown;
  const pending = (origins: Origin[]): Reason[] =>
    origins.flatMap((origin): Reason[] => {
      const source = plannedSource(model, { ...origin, attribute: null }, 'unknown');
      return source ? [{ kind: 'deferred', ...source }] : [];
    });
  const read = instance.arguments.flatMap(({ origins }) => origins);
  const named = pending([...instance.orderedAfter, ...read.filter(({ via }) => !via)]);
  // With a condition, a dependency behind a local counts as well.
  return named.length ? named : pending(read);
}
