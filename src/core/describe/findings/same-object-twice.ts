import { runningSides } from '../../analysis/findings/finding';
import { orderOn, type RenameResult } from '../../analysis/findings/same-object-twice';
import type { Order } from '../../analysis/order';
import type { Prediction } from '../../analysis/predict';
import { listInWords } from '../../base/words';
import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { blockOf, nameOf } from '../../model/lookup';
import { movedBlocks } from '../hcl';
import type { Wording } from '../remedies';
import { describeInstances, examples, quoted, shortName } from '../wording';

export function describeSameObjectTwice(
  prediction: Prediction,
  { cases: renames, lead, instances: [, ...others] }: RenameResult,
): Wording {
  const { model } = prediction;
  const { type } = blockOf(model, lead.to);
  const [old, fresh] = [nameOf(model, lead.from), nameOf(model, lead.to)];
  const isSame = lead.unique.length > 0;
  const data = dataHeldBy(type);
  return {
    title: `${shortName(model, lead.to)} ${isSame ? 'is deleted and created as two resources' : 'looks renamed without a moved block'}`,
    message: [
      isSame
        ? `${old} and ${fresh} have the same ${listInWords(lead.unique)}, so they are one real object, which this plan removes at one address and creates at the other.`
        : `${old} is deleted and ${fresh} is created with the same known settings. If that is a change of address, the object is destroyed for nothing.`,
      ...(data ? [`It loses ${data.what}.`] : []),
      ...(others.length > 0 ? [`The same goes for ${describeInstances(model, others)}.`] : []),
    ].join(' '),
    evidence: [
      ...(isSame
        ? runningSides(prediction).map(
            (side) => `${prediction.runs[side].label} ${effectOf(type, orderOn(prediction, side, lead))}`,
          )
        : []),
      ...examples(
        renames,
        (rename) =>
          `${nameOf(model, rename.from)} matches ${nameOf(model, rename.to)}${rename.quote ? `: both are ${quoted(rename, '')}` : ''}.`,
      ),
    ],
    remedy: {
      text: 'Say that it moved, and neither engine touches the object.',
      hcl: movedBlocks(renames.map(({ from, to }) => [nameOf(model, from), nameOf(model, to)])),
    },
  };
}

function effectOf(type: string, order: Order | null): string {
  const { upserts, nameLingers } = traitsOf(type);
  if (order === null)
    return `leaves the old object in place, so the create ${upserts ? 'takes it over' : 'collides with it'}.`;
  const lingers = nameLingers ? ` The name stays taken ${nameLingers}.` : '';
  if (order === 'before') return `deletes first, so the object is gone for a while and comes back new.${lingers}`;
  const harm = upserts
    ? 'the create takes over the old object, and the delete then removes it for good'
    : 'the create collides with the old object';
  return order === 'after'
    ? `creates first: ${harm}.`
    : `runs the two in any order. If the delete is late, ${harm}.${lingers}`;
}
