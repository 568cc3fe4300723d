import type { UndeclaredResult } from '../../analysis/findings/undeclared-target';
import type { Prediction } from '../../analysis/predict';
import { propertyOf, speaksPulumi, titleOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { DanglingName } from '../../model/names';
import { describeInstances, examples, quoted, shortName, type Wording } from '../wording';

export function describeUndeclaredTarget(
  { model }: Prediction,
  { cases: dangling, instances: holders }: UndeclaredResult,
): Wording {
  const [{ holder, argument, near, type }] = dangling;
  return {
    title: `${shortName(model, holder)} names something that is not declared here`,
    message:
      `${propertyOf(model, holder, argument)} of ${describeInstances(model, holders)} seems to name a resource${type && !speaksPulumi(model) ? ` of type ${type}` : ''} that this plan lacks. ` +
      `Unless it exists elsewhere, the apply fails.${near === undefined ? '' : ` Did you mean ${titleOf(model, near)}?`}`,
    evidence: examples(dangling, (reference) => evidenceOf(model, reference)),
    advice: `${near === undefined ? 'Declare it, and refer to it' : `Refer to ${titleOf(model, near)}`}. If it is managed elsewhere, look it up with ${speaksPulumi(model) ? 'a get function' : 'a data source'}, so that the plan fails first.`,
  };
}

function evidenceOf(model: Model, reference: DanglingName): string {
  const { holder, argument, parent, near } = reference;
  const clauses = [
    ...(parent === undefined ? [] : [`lies under ${titleOf(model, parent)}, which is managed here`]),
    ...(near === undefined ? [] : [`is one typo away from the name of ${titleOf(model, near)}`]),
  ];
  return `${quoted(reference, 'The text')} in ${propertyOf(model, holder, argument)} of ${titleOf(model, holder)} ${clauses.join(', and ')}.`;
}
