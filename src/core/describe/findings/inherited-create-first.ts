import type { InheritedResult } from '../../analysis/findings/inherited-create-first';
import type { Prediction } from '../../analysis/predict';
import { at } from '../../base/collections';
import { describeInstances, enginesDo, shortName, type Wording } from '../wording';

export function describeInheritedCreateFirst(
  prediction: Prediction,
  { cases: [{ id }], sides, instances: ids, causedBy: imposers, byModule, basis }: InheritedResult,
): Wording {
  const { model } = prediction;
  const imposer = shortName(model, at(imposers, 0));
  return {
    title: `${shortName(model, id)} inherits create_before_destroy from ${imposer}`,
    message: `${enginesDo(prediction, sides, 'creates')} the replacement of ${describeInstances(model, ids)} first, so old and new both exist for a while.`,
    evidence: [
      byModule
        ? 'On Pulumi, create_before_destroy spreads to whatever feeds any input of the module.'
        : 'create_before_destroy spreads to all that a resource depends on, even where that says false.',
      ...(basis === 'known' ? [] : ['It may also be set there. Plan JSON does not say; the binary plan would.']),
    ],
    advice: `If two cannot exist at once, remove create_before_destroy from ${imposer}.`,
  };
}
