import { dataHeldBy } from '../../catalog/traits';
import { KNOWN } from '../../engines/confidence';
import { blockOf, findInstances } from '../../model/lookup';
import type { PlannedAction, InstanceId, Model } from '../../model/model';
import { at, unique } from '../../base/collections';
import { plural } from '../../base/words';
import type { Prediction } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding } from './finding';
import * as parts from './parts';

const LIVE_ACTIONS: Partial<Record<PlannedAction, string>> = {
  'no-op': 'stays as it is',
  update: 'is updated',
  replace: 'is replaced again',
  delete: 'is deleted too',
  create: 'does not exist yet, and is created',
  forget: 'is forgotten',
};

export function findDeposed(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const leftovers = model.instances.flatMap(({ deposed }, id) => (deposed === undefined ? [] : id));
  return parts
    .foldBy(leftovers, (id) => parts.blockAddress(model, id))
    .map(([key, group]) => describe(prediction, key, group));
}

function twinOf(model: Model, id: InstanceId): InstanceId | undefined {
  return findInstances(model, at(model.instances, id).address).find(
    (one) => at(model.instances, one).deposed === undefined,
  );
}

function describe(prediction: Prediction, key: string, ids: parts.Some<InstanceId>): Finding {
  const { model } = prediction;
  const twins = unique(ids.flatMap((id) => twinOf(model, id) ?? []));
  const isTainted = twins.some((id) => at(model.instances, id).actionReason === 'replace_because_tainted');
  const data = dataHeldBy(blockOf(model, ids[0]).type);
  const { action, remove } = parts.decisionOf(prediction, 'opentofu', ids[0]);
  const it = parts.byCount(ids, 'it', 'them');
  return {
    id: `deposed ${key}`,
    kind: 'deposed',
    severity: data || isTainted ? 'medium' : 'low',
    sides: prediction.sides.filter(
      (side) => side === 'opentofu' || parts.decisionOf(prediction, side, ids[0]).remove !== null,
    ),
    title: `${parts.shortName(model, ids[0])} has ${ids.length === 1 ? 'a leftover' : plural(ids.length, 'leftover')} from an earlier apply`,
    message:
      `An earlier create-first replacement of ${key} stopped before its delete, and left ${plural(ids.length, 'old object')} behind. ` +
      `This apply ${action === 'forget' ? 'forgets' : 'deletes'} ${it}${data && action !== 'forget' ? `, and with ${it} ${data.what}` : ''}.` +
      (isTainted ? ' The live twin is tainted, so the leftover may be the one that works.' : ''),
    evidence: parts.examples(ids, (id) => {
      const twin = twinOf(model, id);
      const decision = twin === undefined ? undefined : LIVE_ACTIONS[at(model.instances, twin).action];
      return `${nameOf(model, id)}: ${decision ? `its live twin ${decision}` : 'this plan has no live object at that address'}.`;
    }),
    remedy: {
      text: `The configuration needs no change. Before you apply, check that nothing still uses the ${parts.byCount(ids, 'leftover', 'leftovers')}.`,
    },
    instances: ids,
    causedBy: twins,
    moment: parts.momentOf(prediction, 'opentofu', remove),
    ...KNOWN,
  };
}
