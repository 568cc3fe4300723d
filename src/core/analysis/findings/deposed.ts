import { at, unique } from '../../base/collections';
import { dataHeldBy } from '../../catalog/traits';
import { KNOWN } from '../../engines/confidence';
import { blockAddress, blockOf, findInstances, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { decisionOf, foldCases, momentOf, type Found } from './finding';

export interface DeposedResult extends Found<'deposed', InstanceId> {
  /** The current object is tainted. */
  isTainted: boolean;
}

export function findDeposed(prediction: Prediction): DeposedResult[] {
  const { model } = prediction;
  const all = model.instances.flatMap(({ deposed }, id) => (deposed === undefined ? [] : id));
  return foldCases(
    'deposed',
    all,
    (id) => blockAddress(model, id),
    (ids) => {
      const current = unique(ids.flatMap((id) => currentOf(model, id) ?? []));
      const isTainted = current.some((id) => plannedOf(model, id).actionReason === 'replace_because_tainted');
      return {
        severity: isTainted || dataHeldBy(blockOf(model, ids[0]).type) ? 'medium' : 'low',
        sides: prediction.sides.filter(
          (side) => side === 'opentofu' || decisionOf(prediction, side, ids[0]).remove !== null,
        ),
        instances: ids,
        causedBy: current,
        moment: momentOf(prediction, 'opentofu', decisionOf(prediction, 'opentofu', ids[0]).remove),
        isTainted,
        ...KNOWN,
      };
    },
  );
}

export function currentOf(model: Model, id: InstanceId): InstanceId | undefined {
  return findInstances(model, at(model.instances, id).address).find(
    (one) => at(model.instances, one).deposed === undefined,
  );
}
