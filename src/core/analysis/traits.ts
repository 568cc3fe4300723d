/** What is known of one object: its type's traits, as its own settings alter them. */
import { groupBy, perObject } from '../base/collections';
import { dataHeldBy, livesIn, traitsOf, type HeldData } from '../catalog/traits';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Hold, NameFacts, SetGuard } from '../model/names';
import type { InstanceId } from '../model/stack';
import type { GuardEffect, Traits } from '../model/type-facts';

const guardsByInstance = perObject((names: NameFacts) => groupBy(names.guards, ({ instance }) => instance));

export function guardOf(model: Model, id: InstanceId, effect: GuardEffect): SetGuard | undefined {
  return guardsByInstance(model.names())
    .get(id)
    ?.find((guard) => guard.effect === effect);
}

export function traitsAt(model: Model, id: InstanceId): Traits {
  const traits = traitsOf(model.catalog, blockOf(model, id).type);
  if (!guardsByInstance(model.names()).has(id)) return traits;
  return {
    ...traits,
    ...(guardOf(model, id, 'overwrites') && { upserts: true }),
    ...(guardOf(model, id, 'frees-name') && { nameLingers: undefined }),
    ...(guardOf(model, id, 'empties-first') && { refusesWithChildren: false }),
  };
}

export function dataIn(model: Model, id: InstanceId): HeldData | null {
  return guardOf(model, id, 'holds-no-data') ? null : dataHeldBy(model.catalog, blockOf(model, id).type);
}

/** Whether the holder goes when its target does. */
export function isChild(model: Model, { holder, argument, target }: Hold): ReturnType<typeof livesIn> {
  return livesIn(model.catalog, blockOf(model, holder).type, argument, blockOf(model, target).type);
}

/** Its delete only drops it from the state. */
export function outlivesDelete(model: Model, id: InstanceId): boolean {
  return guardOf(model, id, 'keeps-object') !== undefined;
}

/** An export from before guards were read cannot say whether one applies. */
export function hasUnreadGuards(model: Model, id: InstanceId): boolean {
  return model.notRecorded.includes('guards') && !!traitsAt(model, id).guards?.length;
}
