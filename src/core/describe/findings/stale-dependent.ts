import { decisionOf } from '../../analysis/findings/finding';
import type { StaleResult } from '../../analysis/findings/stale-dependent';
import type { Prediction } from '../../analysis/predict';
import { traitsAt } from '../../analysis/traits';
import { at } from '../../base/collections';
import { propertyOf, titleOf } from '../../model/lookup';
import { byCount, describeInstances, DOES, engineName, examples, shortName, type Wording } from '../wording';

export function describeStaleDependents(
  prediction: Prediction,
  { cases, sides, instances: children, causedBy: parents }: StaleResult,
): Wording {
  const { model, runs } = prediction;
  const [first] = cases;
  const [child, parent, it] = [
    shortName(model, first.holder),
    shortName(model, first.parent),
    byCount(children, 'it', 'them'),
  ];
  const isSure = cases.some((one) => one.listed);
  const { action } = decisionOf(prediction, at(sides, 0), first.parent);
  const loss = traitsAt(model, first.holder).outlivesParent ? 'detached from' : 'destroyed along with';
  const renewing = prediction.sides.filter((side) => decisionOf(prediction, side, first.holder).action === 'replace');
  return {
    title: `${child} ${isSure ? 'is' : 'may be'} ${loss} ${parent}`,
    message:
      `${describeInstances(model, children)} ${isSure ? '' : 'probably '}${byCount(children, 'lives', 'live')} in ${describeInstances(model, parents)}, which this plan ${DOES[action]}. ` +
      `${sides.length > 1 ? 'Neither engine notices' : `${engineName(runs[at(sides, 0)])} does not notice`}, and nothing restores ${it} until the next apply.`,
    evidence: [
      ...renewing.map((side) => `${engineName(runs[side])} replaces ${it} too.`),
      ...examples(
        cases,
        ({ holder, argument, target }) =>
          `${propertyOf(model, holder, argument)} of ${titleOf(model, holder)} names ${titleOf(model, target)}, and does not change.`,
      ),
    ],
    advice:
      action === 'replace'
        ? model.plan?.program
          ? `Run \`pulumi up\` with --replace for ${child}, or again with --refresh.`
          : `Plan with -replace for ${child}, or apply twice.`
        : `Keep ${parent}, or remove ${child} too.`,
  };
}
