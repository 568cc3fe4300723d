import type { UndeclaredResult } from '../../analysis/findings/undeclared-target';
import type { Prediction } from '../../analysis/predict';
import { nameOf } from '../../model/lookup';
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
      `${argument} of ${describeInstances(model, holders)} seems to name ${type ? `a ${type}` : 'a resource'} that this plan lacks. ` +
      `Unless it exists elsewhere, the apply fails.${near === undefined ? '' : ` Did you mean ${nameOf(model, near)}?`}`,
    evidence: examples(dangling, (reference) => evidenceOf(model, reference)),
    advice: `${near === undefined ? 'Declare it, and refer to it' : `Refer to ${nameOf(model, near)}`}. If it is managed elsewhere, look it up with a data source, so that the plan fails first.`,
  };
}

function evidenceOf(model: Model, reference: DanglingName): string {
  const { holder, argument, parent, near } = reference;
  const clauses = [
    ...(parent === undefined ? [] : [`lies under ${nameOf(model, parent)}, which is managed here`]),
    ...(near === undefined ? [] : [`is one typo away from the name of ${nameOf(model, near)}`]),
  ];
  return `${quoted(reference, 'The text')} in ${argument} of ${nameOf(model, holder)} ${clauses.join(', and ')}.`;
}
