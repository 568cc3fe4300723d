import { at, unique } from '../../base/collections';
import { combine } from '../../engines/confidence';
import { blockAddress, plannedOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { confidenceInData, destroysData, type Consequences, type Harm } from '../consequences';
import type { Prediction } from '../predict';
import { rootsOf } from '../root-causes';
import { guardOf } from '../traits';
import { foldCases, harmedSides, momentOf, weakest, type Found } from './finding';

export interface DataLossCase extends Harm {
  side: Side;
  /** The apply stops before it gets that far. */
  isPutOff: boolean;
  /** Pulumi's preview destroys it, and only a guess says that `up` will not. */
  isSpared?: true;
}

export type DataLossResult = Found<'data-loss', DataLossCase>;

export function findDataLoss(prediction: Prediction, consequences: Record<Side, Consequences>): DataLossResult[] {
  const { model, runs } = prediction;
  const cases = harmedSides(prediction).flatMap((side) => lossesOn(prediction, side, consequences[side]));
  return foldCases(
    'data-loss',
    [...cases, ...sparedByGuess(prediction, consequences.pulumi)].toSorted(
      (a, b) => Number(a.isPutOff) - Number(b.isPutOff) || a.instance - b.instance,
    ),
    ({ instance, isSpared }) => blockAddress(model, instance) + (isSpared ? ' spared' : ''),
    (group) => {
      const [{ side, instance, isSpared }] = group;
      return {
        severity: isSpared ? 'medium' : 'high',
        sides: prediction.sides.filter((one) => group.some((loss) => loss.side === one)),
        instances: unique(group.map((loss) => loss.instance)),
        causedBy: unique(
          unique(group.map((loss) => loss.hazard?.causedBy ?? rootsOf(prediction, loss.side, loss.instance))).flat(),
        ),
        moment: momentOf(prediction, side, at(runs[side].decisions, instance).remove),
        ...weakest(group.filter((loss) => loss.side === side)),
      };
    },
  );
}

function sparedByGuess({ model, runs, sides }: Prediction, { from }: Consequences): DataLossCase[] {
  if (!model.plan?.program || !sides.includes('pulumi') || from === 'log') return [];
  return [...model.planned.keys()].flatMap((instance): DataLossCase[] => {
    const { remove, basis, guesses } = at(runs.pulumi.decisions, instance);
    const isSpared = plannedOf(model, instance).action === 'replace' && remove === null && basis === 'assumed';
    return isSpared && destroysData(model, instance)
      ? [{ instance, side: 'pulumi', isPutOff: false, isSpared, basis, guesses }]
      : [];
  });
}

function lossesOn(
  { model, runs }: Prediction,
  side: Side,
  { dataLost, failures, blocked }: Consequences,
): DataLossCase[] {
  const settled = new Set<InstanceId>([...dataLost, ...failures].map(({ instance }) => instance));
  const unreached = failures.length > 0 || blocked ? runs[side].steps : [];
  const putOff = unreached.flatMap(({ op, instance }) => {
    if (op !== 'delete' || instance === null || settled.has(instance)) return [];
    if (!destroysData(model, instance) || guardOf(model, instance, 'refuses-delete')) return [];
    const confidence = combine(at(runs[side].decisions, instance), confidenceInData(model, instance));
    return { instance, side, isPutOff: true, ...confidence };
  });
  return [...dataLost.map((harm) => ({ ...harm, side, isPutOff: false })), ...putOff];
}
