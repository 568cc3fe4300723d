import { currentOf, type DeposedResult } from '../../analysis/findings/deposed';
import { decisionOf } from '../../analysis/findings/finding';
import type { Prediction } from '../../analysis/predict';
import { at } from '../../base/collections';
import { plural } from '../../base/words';
import { blockTitle, titleOf, plannedOf } from '../../model/lookup';
import type { PlannedAction } from '../../model/plan';
import { byCount, examples, shortName, type Wording } from '../wording';

const CURRENT_ACTIONS: Partial<Record<PlannedAction, string>> = {
  'no-op': 'stays as it is',
  update: 'is updated',
  replace: 'is replaced again',
  delete: 'is destroyed too',
  create: 'is yet to be created',
  forget: 'is removed from state',
};

export function describeDeposed(prediction: Prediction, { cases: ids, isTainted, doomed }: DeposedResult): Wording {
  const { model } = prediction;
  const [name, it] = [shortName(model, ids[0]), byCount(ids, 'it', 'them')];
  const isForgotten = decisionOf(prediction, 'opentofu', ids[0]).action === 'forget';
  return {
    title: doomed.length
      ? `Destroying the deposed ${name} destroys the current one`
      : `${name} has ${plural(ids.length, 'deposed object')}`,
    message: [
      `An earlier apply left ${plural(ids.length, 'old object')} of ${blockTitle(model, at(model.instances, ids[0]).block)} behind.`,
      `This one ${isForgotten ? `removes ${it} from state` : `destroys ${it}`}.`,
      ...(doomed.length ? ['Old and current have the same id, so they are one real object.'] : []),
      ...(isTainted ? ['The current object is tainted, so the old one may be the one that works.'] : []),
    ].join(' '),
    evidence: examples(ids, (id) => {
      const current = currentOf(model, id);
      const outlook = current === undefined ? undefined : CURRENT_ACTIONS[plannedOf(model, current).action];
      return `${titleOf(model, id)}: ${outlook ? `the current object ${outlook}` : 'there is no current object'}.`;
    }),
    advice: doomed.length
      ? 'Remove the resource from state and import it again before you apply.'
      : `Before you apply, check that nothing still uses ${it}.`,
  };
}
