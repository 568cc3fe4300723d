import type { RenameResult } from '../../analysis/findings/same-object-twice';
import type { Prediction } from '../../analysis/predict';
import { listInWords } from '../../base/words';
import { propertyOf, titleOf } from '../../model/lookup';
import { describeInstances, examples, quoted, shortName, termsOf, type Wording } from '../wording';

export function describeSameObjectTwice(
  { model }: Prediction,
  { cases: renames, lead, instances: [, ...others] }: RenameResult,
): Wording {
  const [old, fresh] = [titleOf(model, lead.from), titleOf(model, lead.to)];
  const isSame = lead.unique.length > 0;
  return {
    title: `${shortName(model, lead.to)} ${isSame ? 'was' : 'looks'} renamed without ${termsOf(model).moved}`,
    message: [
      isSame
        ? `${old} and ${fresh} have the same ${listInWords(lead.unique.map((path) => propertyOf(model, lead.to, path)))}. They are one real object, which this plan both destroys and creates.`
        : `${old} is destroyed, and ${fresh} is created with the same settings.`,
      ...(others.length > 0 ? [`The same goes for ${describeInstances(model, others)}.`] : []),
    ].join(' '),
    evidence: examples(
      renames,
      (rename) =>
        `${titleOf(model, rename.from)} matches ${titleOf(model, rename.to)}${rename.quote ? `: both are ${quoted(rename, '')}` : ''}.`,
    ),
    advice: `If only its name in the code was meant to change, add ${termsOf(model).moved}.`,
  };
}
