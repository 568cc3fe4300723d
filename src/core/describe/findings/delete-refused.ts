import type { RefusalResult } from '../../analysis/findings/delete-refused';
import type { Results } from '../../analysis/results';
import { propertyOf } from '../../model/lookup';
import { byCount, describeInstances, enginesDo, shortName, type Wording } from '../wording';

export function describeRefusedDelete(
  results: Results,
  { cases: [{ instance, by, argument }], sides, instances: ids }: RefusalResult,
): Wording {
  const { model } = results;
  const [name, it] = [shortName(model, instance), byCount(ids, 'it', 'them')];
  const setting =
    by === 'guard' || by === 'empty' ? (argument ? propertyOf(model, instance, argument) : 'the provider') : by;
  const attempt = `${enginesDo(results, sides, 'tries', 'try')} to destroy ${describeInstances(model, ids)}`;
  const isOwn = by === 'prevent_destroy' || by === 'protect';
  return {
    title:
      by === 'empty' ? `${name} cannot be destroyed unless it is empty` : `${setting} stops ${name} being destroyed`,
    message:
      by === 'empty'
        ? `${attempt}. That is refused if anything is in ${it}, so no data is lost.`
        : `${attempt}, and ${setting} refuses that.`,
    evidence: [],
    advice: `If ${byCount(ids, 'it', 'they')} should stay, undo the change. If not, ${by === 'empty' ? `empty ${it}, or ` : ''}change ${setting}${isOwn ? '' : ' in an apply of its own first'}.`,
  };
}
