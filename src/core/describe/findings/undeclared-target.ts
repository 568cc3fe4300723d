import type { UndeclaredResult } from '../../analysis/findings/undeclared-target';
import type { Prediction } from '../../analysis/predict';
import { traitsOf } from '../../catalog/traits';
import { blockOf, nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { DanglingName } from '../../model/names';
import type { Wording } from '../remedies';
import { describeInstances, examples, quoted, shortName } from '../wording';

export function describeUndeclaredTarget(
  prediction: Prediction,
  { cases: dangling, instances: holders }: UndeclaredResult,
): Wording {
  const { model } = prediction;
  const [first] = dangling;
  const { holder, argument, near } = first;
  return {
    title: `${shortName(model, holder)} names something that nothing here declares`,
    message:
      `${argument} of ${describeInstances(model, holders)} seems to name ${first.type ? `a ${first.type}` : 'a resource'} ` +
      'that nothing in this plan declares. This is unproven, because it may exist elsewhere; if it does not, ' +
      `the apply gets a "not found".${near === undefined ? '' : ` Was ${nameOf(model, near)} meant?`}`,
    evidence: examples(dangling, (reference) => evidenceOf(model, reference)),
    remedy: {
      text:
        `${near === undefined ? 'Declare it and refer to it' : `If ${nameOf(model, near)} was meant, refer to it`}. ` +
        'If it is managed elsewhere, look it up with a data source, where the provider has one, so that the plan fails instead of the apply.',
      hcl: lookUp(model, first),
    },
  };
}

function evidenceOf(model: Model, reference: DanglingName): string {
  const { holder, argument, parent, near } = reference;
  const clauses = [
    ...(parent === undefined ? [] : [`lies under ${nameOf(model, parent)}, which is managed here`]),
    ...(near === undefined ? [] : [`is one slip away from the name of ${nameOf(model, near)}`]),
  ];
  return `${quoted(reference, 'The text')} in ${argument} of ${nameOf(model, holder)} ${clauses.join(', and ')}.`;
}

function lookUp(model: Model, { holder, argument, type }: DanglingName): string {
  const { providerName } = blockOf(model, holder);
  const looked = type ?? `${providerName}_${argument.replace(/\W/g, '_')}`;
  const keys = (traitsOf(looked).unique ?? ['name']).map((path) => path.split('.').at(-1) ?? path);
  const width = Math.max(0, ...keys.map((key) => key.length));
  return [`data "${looked}" "target" {`, ...keys.map((key) => `  ${key.padEnd(width)} = "..."`), '}'].join('\n');
}
