import type { RenameResult } from '../../analysis/findings/same-object-twice';
import type { Prediction } from '../../analysis/predict';
import { listInWords } from '../../base/words';
import { nameOf } from '../../model/lookup';
import { describeInstances, examples, quoted, shortName, type Wording } from '../wording';

export function describeSameObjectTwice(
  { model }: Prediction,
  { cases: renames, lead, instances: [, ...others] }: RenameResult,
): Wording {
  const [old, fresh] = [nameOf(model, lead.from), nameOf(model, lead.to)];
  const isSame = lead.unique.length > 0;
  return {
    title: `${shortName(model, lead.to)} ${isSame ? 'was' : 'looks'} renamed without a moved block`,
    message: [
      isSame
        ? `${old} and ${fresh} have the same ${listInWords(lead.unique)}. They are one real object, which this plan both destroys and creates.`
        : `${old} is destroyed, and ${fresh} is created with the same settings.`,
      ...(others.length > 0 ? [`The same goes for ${describeInstances(model, others)}.`] : []),
    ].join(' '),
    evidence: examples(
      renames,
      (rename) =>
        `${nameOf(model, rename.from)} matches ${nameOf(model, rename.to)}${rename.quote ? `: both are ${quoted(rename, '')}` : ''}.`,
    ),
    advice: 'If only the address was meant to change, add a moved block.',
  };
}
