import { at, groupBy, unique } from '../../base/collections';
import { KNOWN } from '../../engines/confidence';
import { blockAddress, findInstances, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { dataIn, outlivesDelete } from '../traits';
import { decisionOf, effectAt, foldCases, momentOf, runningSides, type Found } from './finding';

export interface DeposedResult extends Found<'deposed', InstanceId> {
  /** The current object is tainted. */
  isTainted: boolean;
  /** The current objects that are the very ones that get deleted. */
  doomed: InstanceId[];
}

export function findDeposed(prediction: Prediction): DeposedResult[] {
  const { model } = prediction;
  const all = model.instances.flatMap(({ deposed }, id) => (deposed === undefined ? [] : id));
  const sharedIds = groupBy(model.names().sharedIds, ({ deposed }) => deposed);
  return foldCases(
    'deposed',
    all,
    (id) => blockAddress(model, id),
    (ids) => {
      const current = unique(ids.flatMap((id) => currentOf(model, id) ?? []));
      const isTainted = current.some((id) => plannedOf(model, id).actionReason === 'replace_because_tainted');
      const shared = ids.flatMap((id) => sharedIds.get(id) ?? []);
      const effects = runningSides(prediction).flatMap((side) =>
        shared.flatMap(({ deposed, current: live }) => {
          const { action, remove } = decisionOf(prediction, side, deposed);
          const stays = decisionOf(prediction, side, live).remove === null;
          return action === 'delete' && stays && !outlivesDelete(model, deposed)
            ? effectAt(side, remove, 'removes', live)
            : [];
        }),
      );
      const doomed = unique(effects.map(({ instance }) => instance));
      return {
        severity: isTainted || dataIn(model, ids[0]) ? 'medium' : 'low',
        effects,
        doomed,
        sides: prediction.sides.filter(
          (side) => side === 'opentofu' || decisionOf(prediction, side, ids[0]).remove !== null,
        ),
        instances: [...ids, ...doomed],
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
