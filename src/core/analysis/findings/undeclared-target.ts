import { unique } from '../../base/collections';
import { ASSUMED } from '../../engines/confidence';
import { blockAddress, plannedOf } from '../../model/lookup';
import type { DanglingName } from '../../model/names';
import type { Prediction } from '../predict';
import { decisionOf, foldCases, momentOf, readsHiddenLocal, type Found } from './finding';

export type UndeclaredResult = Found<'undeclared-target', DanglingName>;

export function findUndeclaredTargets(prediction: Prediction): UndeclaredResult[] {
  const { model } = prediction;
  // A value from a hidden local may well come from a data source.
  const dangling = model.names().dangling.filter((one) => one.near !== undefined || !readsHiddenLocal(model, one));
  const keyOf = ({ holder, argument, near }: DanglingName): string =>
    `${blockAddress(model, holder)} ${argument}${near === undefined ? '' : ' near'}`;
  return foldCases('undeclared-target', dangling, keyOf, (group) => {
    const [{ holder, near, parent }] = group;
    const isUnderNew = parent !== undefined && plannedOf(model, parent).action === 'create';
    return {
      severity: near !== undefined || isUnderNew ? 'high' : 'medium',
      sides: prediction.sides,
      instances: unique(group.map((one) => one.holder)),
      causedBy: unique(group.flatMap((one) => one.near ?? one.parent ?? [])),
      moment: momentOf(prediction, 'opentofu', decisionOf(prediction, 'opentofu', holder).apply),
      ...ASSUMED,
    };
  });
}
