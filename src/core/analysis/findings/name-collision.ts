import { traitsOf } from '../../catalog/traits';
import type { Confidence } from '../../engines/confidence';
import { blockAddress, blockOf } from '../../model/lookup';
import type { KeptName } from '../../model/names';
import type { Side } from '../../model/settings';
import type { Prediction } from '../predict';
import { imposersOf } from './create-first';
import { decisionOf, foldCases, isSome, momentOf, weakest, type Found, type Some } from './finding';
import { keptNameOf } from './kept-name';

interface Case extends KeptName, Confidence {
  sides: Some<Side>;
}

export type CollisionResult = Found<'name-collision', Case>;

export function findNameCollisions(prediction: Prediction): CollisionResult[] {
  const { model } = prediction;
  const cases = model.names().keptNames.flatMap(({ instance }): Case[] => {
    const sides = prediction.sides.filter((side) => {
      const { action, createFirst } = decisionOf(prediction, side, instance);
      return action === 'replace' && createFirst;
    });
    const kept = isSome(sides) && keptNameOf(prediction, instance);
    return kept && isSome(sides) ? [{ ...kept, sides }] : [];
  });
  return foldCases(
    'name-collision',
    cases,
    ({ instance }) => blockAddress(model, instance),
    (group) => {
      const [{ instance, sides }] = group;
      const decision = decisionOf(prediction, sides[0], instance);
      return {
        severity: traitsOf(blockOf(model, instance).type).unique ? 'high' : 'medium',
        sides,
        instances: group.map((one) => one.instance),
        causedBy: imposersOf(prediction, sides[0], instance),
        moment: momentOf(prediction, sides[0], decision.apply),
        ...weakest([...group, decision]),
      };
    },
  );
}
