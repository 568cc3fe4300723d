import { at, groupBy, perObject, unique } from '../../base/collections';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Decision } from '../../engines/decision';
import { blockAddress } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Hold, NameFacts } from '../../model/names';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { isChild, outlivesDelete, traitsAt } from '../traits';
import {
  changesArgument,
  decisionOf,
  effectAt,
  foldCases,
  momentOf,
  runningSides,
  weakest,
  type Found,
} from './finding';

interface Case extends Hold {
  /** The deleted parent. It is the target, or what the target lived in. */
  parent: InstanceId;
  listed: boolean;
}

export type StaleResult = Found<'stale-dependent', Case>;

export function findStaleDependents(prediction: Prediction): StaleResult[] {
  const { model } = prediction;
  const bySide = new Map(
    runningSides(prediction).map((side) => [side, vanishing(model, (id) => decisionOf(prediction, side, id))]),
  );
  const cases = new Map([...bySide.values()].flatMap((found) => [...found]));
  const sidesOf = ({ holder }: Case): Side[] => [...bySide.keys()].filter((side) => bySide.get(side)?.has(holder));
  const keyOf = (one: Case): string => `${blockAddress(model, one.parent)} ${sidesOf(one).join()}`;
  return foldCases('stale-dependent', [...cases.values()], keyOf, (group) => {
    const sides = sidesOf(group[0]);
    const parent = decisionOf(prediction, at(sides, 0), group[0].parent);
    const listed = group.some((one) => one.listed);
    return {
      severity: listed ? 'high' : 'medium',
      sides,
      instances: group.map(({ holder }) => holder),
      causedBy: unique(group.map((one) => one.parent)),
      moment: momentOf(prediction, at(sides, 0), parent.remove),
      effects: sides.flatMap((side) =>
        group.flatMap(({ holder, parent: gone, listed: isSure }) =>
          traitsAt(model, holder).outlivesParent
            ? []
            : effectAt(
                side,
                decisionOf(prediction, side, gone).remove,
                'removes',
                holder,
                isSure ? undefined : 'unproven',
              ),
        ),
      ),
      ...weakest([listed ? KNOWN : ASSUMED, parent, decisionOf(prediction, at(sides, 0), group[0].holder)]),
    };
  });
}

const holdsByTarget = perObject(({ holds }: NameFacts) => groupBy(holds, ({ target }) => target));

/** The objects that the engine takes to be there still, though what they lived in is gone. */
export function vanishing(model: Model, decisionAt: (id: InstanceId) => Decision): Map<InstanceId, Case> {
  const holds = holdsByTarget(model.names());
  const found = new Map<InstanceId, Case>();
  const gone = [...holds.keys()].filter(
    (id) =>
      ['replace', 'delete'].includes(decisionAt(id).action) &&
      !outlivesDelete(model, id) &&
      !traitsAt(model, id).refusesWithChildren,
  );
  for (const id of gone) {
    for (const hold of holds.get(id) ?? []) {
      const { action } = decisionAt(hold.holder);
      if (found.has(hold.holder) || (action !== 'none' && action !== 'update')) continue;
      // A child that refers to a create-first parent and stays the same means a kept name, which is a collision.
      const parent = decisionAt(id);
      if (parent.action === 'replace' && parent.createFirst && !hold.bare) continue;
      const lives = isChild(model, hold);
      if (!lives || (action === 'update' && isRewritten(model, hold))) continue;
      found.set(hold.holder, { ...hold, parent: found.get(id)?.parent ?? id, listed: lives === 'listed' });
      if (!traitsAt(model, hold.holder).outlivesParent) gone.push(hold.holder);
    }
  }
  return found;
}

/** An update that moves it to another parent, or that puts it whole, leaves it in place. */
function isRewritten(model: Model, hold: Hold): boolean {
  return changesArgument(model, hold) || traitsAt(model, hold.holder).upserts === true;
}
