import type { InheritedResult } from '../../analysis/findings/inherited-create-first';
import type { Prediction } from '../../analysis/predict';
import { at, unique } from '../../base/collections';
import { blockAddress } from '../../model/lookup';
import { createFirstOn } from '../hcl';
import type { Wording } from '../remedies';
import { byCount, describeInstances, onEngines, shortName } from '../wording';

export function describeInheritedCreateFirst(
  prediction: Prediction,
  { cases: [{ id }], sides, instances: ids, causedBy: imposers, byModule, basis }: InheritedResult,
): Wording {
  const { model } = prediction;
  return {
    title: `${shortName(model, id)} inherits create-first from ${shortName(model, at(imposers, 0))}`,
    message:
      `${onEngines(prediction, sides)}, ${describeInstances(model, ids)} ${byCount(ids, 'is', 'are')} replaced ` +
      `create-first because of create_before_destroy on ${describeInstances(model, imposers)}. ` +
      'Old and new exist side by side until the dependents have moved over.',
    evidence: [
      byModule
        ? 'Pulumi starts a module only when all its arguments are ready, so create-first spreads to whatever feeds any of them.'
        : 'create_before_destroy spreads to everything that a resource depends on, even where that says false.',
      ...(basis === 'known'
        ? []
        : ['Plan JSON leaves out lifecycle blocks, so it may also be written there. The binary plan would settle it.']),
    ],
    remedy: {
      text: 'If two may exist at once, write it down, so that it does not hang on a dependent. If not, remove create_before_destroy from the dependent.',
      hcl: createFirstOn(model, id),
      experiment: { deleteFirst: unique([...imposers, ...ids].map((one) => blockAddress(model, one))) },
    },
  };
}
