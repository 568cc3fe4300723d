/** Takes what states from before and after the apply can prove. */
import { own } from '../../base/collections';
import { equal, field, hasMark, isEmpty } from '../../base/json';
import type { StateObject } from '../../input/documents';
import type { AfterState } from '../../model/plan';
import type { InstanceId } from '../../model/stack';
import type { Draft } from '../draft';
import { observedAt } from '../values';
import { objectKey } from './instances';

export type Objects = Map<string, StateObject>;
export type StateAge = 'before' | 'after' | 'partial' | 'foreign';
type Progress = 'done' | 'pending' | 'unclear';

export function indexObjects(objects: readonly StateObject[]): Objects {
  return new Map(objects.map((object) => [objectKey(object.address, object.deposed), object]));
}

/** The object that the instance was before the apply, under either of its addresses. */
export function oldObjectOf(draft: Draft, id: InstanceId, objects: Objects): StateObject | undefined {
  const { address, previousAddress = address, deposed } = draft.instance(id);
  return objects.get(objectKey(address, deposed)) ?? objects.get(objectKey(previousAddress, deposed));
}

export function dateState(draft: Draft, objects: Objects): StateAge {
  const seen: Record<Progress | 'kept' | 'lost', number> = { done: 0, pending: 0, unclear: 0, kept: 0, lost: 0 };
  const deposed = new Set([...objects.values()].flatMap((object) => (object.deposed ? object.address : [])));
  let known = 0;
  draft.instances.forEach(({ action, block, address, importing }, id) => {
    const object = oldObjectOf(draft, id, objects);
    if (object) known++;
    if (draft.block(block).kind !== 'resource' || importing) return;
    if (action === 'no-op' || action === 'update') {
      const isSameObject = object && equal(object.values['id'], field(draft.valuesOf(id).before, 'id'));
      if (action === 'no-op' || !object) return void seen[isSameObject ? 'kept' : 'lost']++;
    }
    seen[progressOf(draft, id, object)]++;
    if (action === 'replace' && deposed.has(address)) seen.pending++;
  });
  if (known < objects.size / 2 || seen.lost > seen.kept) return 'foreign';
  if (!seen.done) return 'before';
  return seen.pending ? 'partial' : 'after';
}

function progressOf(draft: Draft, id: InstanceId, object: StateObject | undefined): Progress {
  const { action } = draft.instance(id);
  if (action === 'delete' || action === 'forget') return object ? 'pending' : 'done';
  if (!object || (object.tainted && action !== 'update')) return 'pending';
  if (action === 'create') return 'done';
  const { before, after, unknown } = draft.valuesOf(id);
  for (const name in after) {
    const old = field(before, name);
    // A provider can plan to drop an empty block that then always comes back, so that proves nothing.
    if (hasMark(field(unknown, name)) || equal(old, after[name], true) || (Array.isArray(old) && isEmpty(after[name])))
      continue;
    return equal(old, own(object.values, name), true) ? 'pending' : 'done';
  }
  return equal(before, object.values, true) ? 'unclear' : 'done';
}

/** A raw state remembers whether an object that leaves the configuration was create-first. */
export function takeStoredFlags(draft: Draft, objects: Objects): void {
  draft.instances.forEach((instance, id) => {
    const flag = instance.action === 'delete' ? oldObjectOf(draft, id, objects)?.createBeforeDestroy : undefined;
    instance.createFirst ??= flag;
  });
}

/** The plan has no old result for a deferred read; a state from before it does. */
export function takeOldReads(draft: Draft, objects: Objects): void {
  draft.instances.forEach(({ action, address }, id) => {
    const old = action === 'read' ? objects.get(address) : undefined;
    if (old) Object.assign(draft.valuesOf(id), { before: old.values, beforeSensitive: old.sensitive });
  });
}

/** A state is evidence only for the steps that completed. */
export function takeAppliedValues(draft: Draft, objects: Objects, partial: boolean): void {
  draft.instances.forEach((instance, id) => {
    if (instance.action === 'no-op' || instance.action === 'other' || instance.action === 'invoke') return;
    const values = draft.valuesOf(id);
    const object = objects.get(objectKey(instance.address, instance.deposed));
    const progress = instance.action === 'read' ? (object ? 'unclear' : 'pending') : progressOf(draft, id, object);
    if (progress === 'pending' || (partial && progress === 'unclear')) {
      instance.observed = 'not-applied';
    } else {
      values.applied = object?.values;
      instance.observed =
        progress === 'unclear' && equal(values.before, object?.values, true) ? 'unchanged' : 'changed';
    }
  });
}

/** Runs once arguments and attributes are described. */
export function summariseEvidence(draft: Draft, partial: boolean): AfterState {
  const readAttributes = new Set(
    draft.instances.flatMap(({ block, attributes }) =>
      Object.keys(attributes).map((name) => `${draft.block(block).type} ${name}`),
    ),
  );
  const changedByType: AfterState['changedByType'] = {};
  draft.instances.forEach(({ block, action, arguments: all }, id) => {
    const { before, applied, unknown } = draft.valuesOf(id);
    if (!before || !applied) return;
    for (const argument of all)
      if (argument.planned === 'unknown') argument.observed = observedAt(draft.valuesOf(id), argument.path);
    const { type } = draft.block(block);
    for (const name in before) {
      if (field(unknown, name) !== true || !readAttributes.has(`${type} ${name}`)) continue;
      const key = `${type} ${action} ${name}`;
      changedByType[key] = (changedByType[key] ?? true) && !equal(before[name], own(applied, name), true);
    }
  });
  return { partial, changedByType };
}
