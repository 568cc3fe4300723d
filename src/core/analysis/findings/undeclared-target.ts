import { traitsOf } from '../../catalog/traits';
import { ASSUMED } from '../../engines/confidence';
import { blockOf, describeInstances } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Stray } from '../../model/names';
import { overlaps } from '../../base/paths';
import { at, unique } from '../../base/collections';
import type { Prediction } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding } from './finding';
import * as parts from './parts';

export function findUndeclaredTargets(prediction: Prediction): Finding[] {
  const { model } = prediction;
  // A value from a hidden local may well come from a data source.
  const strays = model.names.strays.filter(
    ({ holder, argument, near }) =>
      near !== undefined || !blockOf(model, holder).readsHiddenLocals?.some((path) => overlaps(path, argument)),
  );
  const keyOf = ({ holder, argument, near }: Stray): string =>
    `${parts.blockAddress(model, holder)} ${argument}${near === undefined ? '' : ' near'}`;
  return parts.foldBy(strays, keyOf).map(([key, group]) => describe(prediction, key, group));
}

function describe(prediction: Prediction, key: string, strays: parts.Some<Stray>): Finding {
  const { model } = prediction;
  const [first] = strays;
  const { holder, argument, near, parent } = first;
  const holders = unique(strays.map((stray) => stray.holder));
  const isUnderNew = parent !== undefined && at(model.instances, parent).action === 'create';
  return {
    id: `undeclared-target ${key}`,
    kind: 'undeclared-target',
    severity: near !== undefined || isUnderNew ? 'high' : 'medium',
    sides: prediction.sides,
    title: `${parts.shortName(model, holder)} names something that nothing here declares`,
    message:
      `${argument} of ${describeInstances(model, holders)} seems to name ${first.type ? `a ${first.type}` : 'a resource'} ` +
      'that nothing in this plan declares. This is unproven, because it may exist elsewhere; if it does not, ' +
      `the apply gets a "not found".${near === undefined ? '' : ` Was ${nameOf(model, near)} meant?`}`,
    evidence: parts.examples(strays, (stray) => evidenceOf(model, stray)),
    remedy: {
      text:
        `${near === undefined ? 'Declare it and refer to it' : `If ${nameOf(model, near)} was meant, refer to it`}. ` +
        'If it is managed elsewhere, look it up with a data source, where the provider has one, so that the plan fails instead of the apply.',
      hcl: lookUp(model, first),
    },
    instances: holders,
    causedBy: unique(strays.flatMap((stray) => stray.near ?? stray.parent ?? [])),
    moment: parts.momentOf(prediction, 'opentofu', parts.decisionOf(prediction, 'opentofu', holder).apply),
    ...ASSUMED,
  };
}

function evidenceOf(model: Model, stray: Stray): string {
  const { holder, argument, parent, near } = stray;
  const clauses = [
    ...(parent === undefined ? [] : [`lies under ${nameOf(model, parent)}, which is managed here`]),
    ...(near === undefined ? [] : [`is one slip away from the name of ${nameOf(model, near)}`]),
  ];
  return `${parts.quoted(stray, 'The text')} in ${argument} of ${nameOf(model, holder)} ${clauses.join(', and ')}.`;
}

function lookUp(model: Model, { holder, argument, type }: Stray): string {
  const { providerName } = blockOf(model, holder);
  const looked = type ?? `${providerName}_${argument.replace(/\W/g, '_')}`;
  const keys = (traitsOf(looked).unique ?? ['name']).map((path) => path.split('.').at(-1) ?? path);
  const width = Math.max(0, ...keys.map((key) => key.length));
  return [`data "${looked}" "target" {`, ...keys.map((key) => `  ${key.padEnd(width)} = "..."`), '}'].join('\n');
}
