import { survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Assumptions } from '../assumptions';
import { planChange } from './planner';

/** With no real plan to go by, the whole change is planned from its edits, so that every guess in it can be flipped. */
export function planFromSources(model: Model, assumptions: Assumptions): Model {
  const { planned, change } = model;
  const leaving = [...planned.keys()].filter((id) => !survives(model, id));
  const edited = [...change.instances.keys()].filter((id) => survives(model, id));
  return planChange(
    { ...model, planned: new Map(leaving.map((id) => [id, planned.get(id)!])) },
    { instances: new Map(edited.map((id) => [id, change.instances.get(id)!])), blocks: new Map() },
    assumptions,
  );
}
