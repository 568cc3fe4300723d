import type { CollisionResult } from '../../analysis/findings/name-collision';
import type { Prediction } from '../../analysis/predict';
import { traitsAt } from '../../analysis/traits';
import { listInWords } from '../../base/words';
import { propertyOf, titleOf } from '../../model/lookup';
import { describeInstances, enginesDo, examples, quoted, shortName, termsOf, type Wording } from '../wording';

export function describeNameCollision(
  prediction: Prediction,
  { cases, sides, instances: ids, causedBy: imposers }: CollisionResult,
): Wording {
  const { model } = prediction;
  const [first] = cases;
  const { upserts, unique: listed, nameLingers } = traitsAt(model, first.instance);
  const named = (path = ''): string => propertyOf(model, first.instance, path);
  const [name, same, subject] = [
    shortName(model, first.instance),
    listInWords(first.unique.map(named)),
    describeInstances(model, ids),
  ];
  const isTakenOver = upserts && !first.exclusive && first.taken === 'later';
  const cause = {
    later: `${enginesDo(prediction, sides, 'creates')} the replacement of ${subject} first, with the same ${same}.`,
    keeps: `The old ${subject} is only removed from state, and the new one has the same ${same}.`,
    lingers: `The ${same} of ${subject} stays taken ${nameLingers}.`,
  }[first.taken];
  const harm = isTakenOver
    ? 'The create takes over the old object, and the delete then removes it.'
    : listed || first.exclusive
      ? 'The service refuses a second one.'
      : 'If that must be unique, the create fails.';
  return {
    title: isTakenOver
      ? `Destroying the old ${name} removes the new one too`
      : `The new ${name} has the old one’s ${named(first.unique[0])}`,
    message: `${cause} ${harm}`,
    evidence: [
      ...(imposers.length > 0 ? [`It inherits create_before_destroy from ${describeInstances(model, imposers)}.`] : []),
      ...examples(
        cases.filter(({ quote, side }) => quote && side === first.side),
        (one) => `${titleOf(model, one.instance)} keeps ${quoted(one, '')}.`,
      ),
      ...(first.undecided
        ? [`${listInWords(first.undecided.map(named))} is ${termsOf(model).unknown}, and is taken to keep its value.`]
        : []),
    ],
    advice: isTakenOver
      ? 'Apply a second time at once, to create it again.'
      : `Change ${named(first.unique[0])} in the same apply.`,
  };
}
