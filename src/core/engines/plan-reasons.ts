/** Why the plan does what it does to an instance, before any value is known. */
import { at, perObject, remember } from '../base/collections';
import { argumentEditOf, plannedArgument, plannedAttribute, plannedOf, survives } from '../model/lookup';
import type { Model } from '../model/model';
import type { PlannedValue } from '../model/plan';
import type { Argument, Instance, InstanceId, Origin } from '../model/stack';
import type { Assumptions } from './assumptions';
import { forcingFirst, hasSource, type Action, type Reason, type Source } from './decision';
import { changeForces } from './forcing';

export function plannedAction(model: Model, id: InstanceId): Action {
  const { action } = plannedOf(model, id);
  return action === 'no-op' || action === 'other' ? 'none' : action;
}

const firstMembers = perObject<Model['planned'], Map<string, InstanceId | null>>(() => new Map());

/** The first instance of an origin whose attribute the plan shows that way. */
export function plannedSource(model: Model, origin: Origin, planned: PlannedValue): Source | null {
  const { group, attribute } = origin;
  if (origin.bearing === 'obscures' && planned === 'changed') return null;
  const members = at(model.groups, group);
  const find = (): InstanceId | null =>
    members.find((id) => plannedAttribute(model, id, attribute) === planned) ?? null;
  const source =
    members.length === 1 ? find() : remember(firstMembers(model.planned), `${group} ${attribute} ${planned}`, find);
  return source === null ? null : { source, attribute, origin };
}

/** For an instance that comes or goes. */
export function presenceReason(model: Model, id: InstanceId): Reason {
  if (survives(model, id))
    return { kind: model.change.instances.get(id)?.presence === 'vanished' ? 'vanished' : 'new' };
  return { kind: at(model.instances, id).deposed === undefined ? 'removed' : 'deposed' };
}

export function plannedReasons(model: Model, assumptions: Assumptions, id: InstanceId): Reason[] {
  const action = plannedAction(model, id);
  if (action === 'none') return [];
  if (action === 'read') return deferralReasons(model, id);
  if (action === 'invoke') {
    const source = at(model.instances, id).invokedBy?.instance;
    return [source === undefined ? { kind: 'invoked' } : { kind: 'action-trigger', source, attribute: null }];
  }
  return action === 'update' || action === 'replace'
    ? changeReasons(model, assumptions, id)
    : [presenceReason(model, id)];
}

function changeReasons(model: Model, assumptions: Assumptions, id: InstanceId): Reason[] {
  const instance = at(model.instances, id);
  const planned = plannedOf(model, id);
  const isReplaced = planned.action === 'replace';
  const ordered = isReplaced && model.change.instances.get(id)?.replace;
  const reasons: Reason[] = ordered ? [{ kind: ordered }] : [];
  for (const origin of isReplaced ? instance.triggers : []) {
    const changed = plannedSource(model, origin, 'changed');
    const source = changed ?? plannedSource(model, origin, 'unknown');
    if (source)
      reasons.push({ kind: 'trigger', how: changed || origin.attribute === null ? 'changed' : 'unknown', ...source });
  }
  for (const argument of instance.arguments) {
    if (!planned.arguments.has(argument.path)) continue;
    const forces = isReplaced && changeForces(model, assumptions, id, argument.path).forces;
    reasons.push(...argumentReasons(model, id, argument, forces));
  }
  const isExplained = reasons.some((reason) => !isReplaced || !('forces' in reason) || reason.forces);
  return forcingFirst(isExplained ? reasons : [{ kind: 'provider-says' }, ...reasons]);
}

export function readReason(
  argument: string,
  forces: boolean,
  how: PlannedValue,
  { source, attribute, origin }: Source,
): Reason {
  return { kind: 'reads', argument, forces, how, source, attribute, origin };
}

export function argumentReasons(model: Model, id: InstanceId, { path, origins }: Argument, forces: boolean): Reason[] {
  const reasons: Reason[] = [];
  const addReads = (how: PlannedValue): void => {
    for (const origin of origins) {
      const source = plannedSource(model, origin, how);
      if (source) reasons.push(readReason(path, forces, how, source));
    }
  };
  const isChanged = plannedArgument(model, id, path) === 'changed';
  const edit = argumentEditOf(model, id, path);
  addReads(isChanged ? 'changed' : 'unknown');
  if (!reasons.length || edit?.rewritten)
    reasons.unshift({ kind: edit?.drifted ? 'drift' : 'edited', argument: path, forces });
  addReads(isChanged ? 'unknown' : 'changed');
  return reasons;
}

/** A read waits for the apply if an argument is unknown, or if a resource that it names has a pending change. */
function deferralReasons(model: Model, id: InstanceId): Reason[] {
  const instance = at(model.instances, id);
  const unknown = instance.arguments
    .flatMap((one) =>
      plannedArgument(model, id, one.path) === 'unknown' ? argumentReasons(model, id, one, false) : [],
    )
    .filter(hasSource);
  if (unknown.length) return unknown;
  const pending = (origins: Origin[]): Reason[] =>
    origins.flatMap((origin): Reason[] => {
      const source = plannedSource(model, { ...origin, attribute: null }, 'unknown');
      return source ? [{ kind: 'deferred', ...source }] : [];
    });
  const named = pending(namedOrigins(instance));
  // With a condition, a dependency behind a local counts as well.
  return named.length ? named : pending(instance.arguments.flatMap(({ origins }) => origins));
}

/** What an instance names outright, as opposed to reading it through a local, a variable or an output. */
export function namedOrigins({ orderedAfter, arguments: all }: Instance): Origin[] {
  // Of these, only what `count` and `for_each` read has a bearing.
  const ordering = orderedAfter.filter(({ via, bearing }) => !via || !bearing);
  return [...ordering, ...all.flatMap(({ origins }) => origins.filter(({ via }) => !via))];
}
