/** What the plan itself says, before any engine runs. */
import type { Instance, InstanceId, Model, Origin, PlannedValue } from '../model/model';
import { at, own, perObject, remember } from '../base/collections';
import type { Action, Source } from './run';

export function plannedAction({ action }: Instance): Action {
  return action === 'no-op' || action === 'other' ? 'none' : action;
}

/** With no attribute to go by, any planned change may make a value unknown. */
export function plannedChangeOf(model: Model, id: InstanceId, attribute: string | null): PlannedValue {
  const instance = at(model.instances, id);
  if (attribute !== null) return own(instance.attributes, attribute)?.planned ?? 'same';
  return instance.action === 'no-op' ? 'same' : 'unknown';
}

const firstMembers = perObject<Model, Map<string, InstanceId | null>>(() => new Map());

/** The first instance of an origin whose attribute the plan shows that way. */
export function plannedSource(model: Model, origin: Origin, change: PlannedValue): Source | null {
  const { group, attribute } = origin;
  const members = at(model.groups, group);
  const find = (): InstanceId | null => members.find((id) => plannedChangeOf(model, id, attribute) === change) ?? null;
  const source = members.length === 1 ? find() : remember(firstMembers(model), `${group} ${attribute} ${change}`, find);
  return source === null ? null : { source, attribute, origin };
}
