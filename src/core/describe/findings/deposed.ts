import { currentOf, type DeposedResult } from '../../analysis/findings/deposed';
import { decisionOf } from '../../analysis/findings/finding';
import type { Prediction } from '../../analysis/predict';
import { plural } from '../../base/words';
import { dataHeldBy } from '../../catalog/traits';
import { blockOf, nameOf, plannedOf } from '../../model/lookup';
import type { PlannedAction } from '../../model/plan';
import type { Wording } from '../remedies';
import { byCount, examples, shortName } from '../wording';

export function describeDeposed(prediction: Prediction, { cases: ids, isTainted }: DeposedResult): Wording {
  const { model } = prediction;
  const { address, type } = blockOf(model, ids[0]);
  const data = dataHeldBy(type);
  const { action } = decisionOf(prediction, 'opentofu', ids[0]);
  const it = byCount(ids, 'it', 'them');
  return {
    title: `${shortName(model, ids[0])} has ${ids.length === 1 ? 'a leftover' : plural(ids.length, 'leftover')} from an earlier apply`,
    message:
      `An earlier create-first replacement of ${address} stopped before its delete, and left ${plural(ids.length, 'old object')} behind. ` +
      `This apply ${action === 'forget' ? 'forgets' : 'deletes'} ${it}${data && action !== 'forget' ? `, and with ${it} ${data.what}` : ''}.` +
      (isTainted ? ' The live twin is tainted, so the leftover may be the one that works.' : ''),
    evidence: examples(ids, (id) => {
      const current = currentOf(model, id);
      const outlook = current === undefined ? undefined : LIVE_ACTIONS[plannedOf(model, current).action];
      return `${nameOf(model, id)}: ${outlook ? `its live twin ${outlook}` : 'this plan has no live object at that address'}.`;
    }),
    remedy: {
      text: `The configuration needs no change. Before you apply, check that nothing still uses the ${byCount(ids, 'leftover', 'leftovers')}.`,
    },
  };
}

const LIVE_ACTIONS: Partial<Record<PlannedAction, string>> = {
  'no-op': 'stays as it is',
  update: 'is updated',
  replace: 'is replaced again',
  delete: 'is deleted too',
  create: 'does not exist yet, and is created',
  forget: 'is forgotten',
};
