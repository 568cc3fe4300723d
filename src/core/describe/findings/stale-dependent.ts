import { decisionOf } from '../../analysis/findings/finding';
import type { StaleResult } from '../../analysis/findings/stale-dependent';
import type { Prediction } from '../../analysis/predict';
import { traitsOf } from '../../catalog/traits';
import { blockOf, nameOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import { blockWith, lifecycle, referenceTo } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { describeInstances, examples, onEngines, shortName } from '../wording';

export function describeStaleDependents(
  prediction: Prediction,
  { cases, sides, instances: children, causedBy: parents }: StaleResult,
): Wording {
  const { model } = prediction;
  const [first] = cases;
  const [side = 'opentofu'] = sides;
  const listed = cases.some((one) => one.listed);
  const decision = decisionOf(prediction, side, first.parent);
  const [lives, it, they] = children.length === 1 ? ['lives', 'it', 'it'] : ['live', 'them', 'they'];
  const isCutLoose = traitsOf(blockOf(model, first.holder).type).outlivesParent;
  const loss = isCutLoose ? 'will come loose' : listed ? 'will vanish' : 'may vanish';
  const renewed = prediction.sides.filter((other) => decisionOf(prediction, other, first.holder).action === 'replace');
  return {
    title: `${shortName(model, first.holder)} ${loss} ${isCutLoose ? 'from' : 'with'} ${shortName(model, first.parent)}`,
    message:
      `${describeInstances(model, children)} ${listed ? lives : `probably ${lives}`} in ${describeInstances(model, parents)}, ` +
      `which this plan ${decision.action === 'replace' ? 'deletes and creates again' : 'deletes'}. ` +
      `${onEngines(prediction, sides)}, nothing restores ${it}: ${they} ` +
      `${loss} while the apply reports success, and only the next plan shows it.`,
    evidence: [
      ...examples(
        cases,
        ({ holder, argument, target }) =>
          `${argument} of ${nameOf(model, holder)} names ${nameOf(model, target)}, and stays the same.`,
      ),
      ...renewed.map((other) => `${prediction.runs[other].label} replaces ${it} along with the parent.`),
      ...(traitsOf(blockOf(model, first.parent).type).refusesWithChildren
        ? ['Unless the delete is forced, the service may refuse it instead, because the parent is not empty.']
        : []),
    ],
    remedy: remedyFor(prediction, side, first),
  };
}

function remedyFor(prediction: Prediction, side: Side, { holder, parent }: StaleResult['cases'][0]): Remedy {
  const { model } = prediction;
  const [child, name] = [nameOf(model, holder), nameOf(model, parent)];
  if (decisionOf(prediction, side, parent).action !== 'replace') {
    return { text: `Keep ${name}, with a moved block if it only changes its address, or remove ${child} too.` };
  }
  const reference = referenceTo(model, holder, parent);
  if (reference === null) {
    return {
      text: `replace_triggered_by cannot reach into another module. Plan with -replace for ${child}, or apply twice.`,
    };
  }
  return {
    // Naming the whole resource would fire on every update of it as well.
    text: `Replace ${child} whenever ${name} is replaced. For this one apply, -replace does the same.`,
    hcl: blockWith(model, holder, lifecycle(`replace_triggered_by = [${reference}.id]`)),
  };
}
