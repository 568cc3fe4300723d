import type { Confidence } from '../../engines/confidence';
import { blockAddress } from '../../model/lookup';
import type { KeptName } from '../../model/names';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { outlivesDelete, traitsAt } from '../traits';
import { decisionOf, effectAt, foldCases, momentOf, runningSides, weakest, type Effect, type Found } from './finding';
import { imposersOf } from './imposers';
import { keptNameOf } from './kept-name';

/** Why the old object's name is still taken: it is destroyed `later`, its delete `keeps` it, or the name `lingers`. */
type Taken = 'later' | 'keeps' | 'lingers';

export interface CollisionCase extends KeptName, Confidence {
  side: Side;
  taken: Taken;
}

export type CollisionResult = Found<'name-collision', CollisionCase>;

export function findNameCollisions(prediction: Prediction): CollisionResult[] {
  const { model } = prediction;
  const cases = runningSides(prediction).flatMap((side) =>
    model.names().keptNames.flatMap(({ instance, exclusive }): CollisionCase[] => {
      const taken = takenOn(prediction, side, instance, exclusive);
      const kept = taken && keptNameOf(prediction, instance, side);
      return taken && kept ? [{ ...kept, side, taken }] : [];
    }),
  );
  return foldCases(
    'name-collision',
    cases,
    ({ instance }) => blockAddress(model, instance),
    (group) => {
      const [{ instance, side, taken }] = group;
      const decision = decisionOf(prediction, side, instance);
      return {
        severity: 'medium',
        sides: [...new Set(group.map((one) => one.side))],
        instances: [...new Set(group.map((one) => one.instance))],
        causedBy: taken === 'later' ? imposersOf(prediction, side, instance) : [],
        moment: momentOf(prediction, side, decision.apply),
        effects: group.flatMap((one) => effectOf(prediction, one)),
        ...weakest([...group.filter((one) => one.side === side), decision]),
      };
    },
  );
}

function takenOn(prediction: Prediction, side: Side, id: InstanceId, exclusive?: boolean): Taken | null {
  const { action, createFirst } = decisionOf(prediction, side, id);
  if (action !== 'replace') return null;
  const { upserts, nameLingers } = traitsAt(prediction.model, id);
  const { remove } = decisionOf(prediction, side, id);
  if (outlivesDelete(prediction.model, id) || prediction.runs[side].steps[remove ?? -1]?.op === 'forget')
    return upserts ? null : 'keeps';
  if (createFirst) return 'later';
  return nameLingers && !exclusive ? 'lingers' : null;
}

function effectOf(prediction: Prediction, { side, instance, exclusive, taken }: CollisionCase): Effect[] {
  const { apply, remove } = decisionOf(prediction, side, instance);
  const { upserts, unique } = traitsAt(prediction.model, instance);
  if (upserts && !exclusive && taken === 'later') return effectAt(side, remove, 'removes', instance);
  return effectAt(side, apply, 'fails', instance, unique || exclusive ? undefined : 'unproven');
}
