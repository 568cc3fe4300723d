import { decisionOf } from '../../analysis/findings/finding';
import type { MissingEdge, MissingEdgeResult } from '../../analysis/findings/missing-edge';
import type { Prediction } from '../../analysis/predict';
import { propertyOf, titleOf } from '../../model/lookup';
import { byCount, describeInstances, DOES, examples, quoted, shortName, type Wording } from '../wording';

export function describeMissingEdge(
  prediction: Prediction,
  { cases, instances: holders, causedBy: targets }: MissingEdgeResult,
): Wording {
  const { model } = prediction;
  const [first] = cases;
  const { action } = decisionOf(prediction, first.sides[0], first.target);
  const target = titleOf(model, first.target);
  return {
    title: `${shortName(model, first.holder)} names ${shortName(model, first.target)} without a reference`,
    message:
      `${describeInstances(model, holders)} ${byCount(holders, 'spells', 'spell')} out the name of ` +
      `${describeInstances(model, targets)}, which this plan ${DOES[action]}. ${riskOf(first)}`,
    evidence: [
      ...examples(
        cases,
        (one) =>
          `${propertyOf(model, one.holder, one.argument)} of ${titleOf(model, one.holder)} is ${quoted(one, 'a literal')}.`,
      ),
      ...(first.doubtful ? ['A local might order the two. Plan JSON does not say; the binary plan would.'] : []),
    ],
    advice:
      first.trouble === 'early'
        ? `Reverse the dependency: ${target} now waits for the resource that needs it.`
        : first.need === 'loose'
          ? 'If the order matters, add a reference from the one that must come second.'
          : `Build ${propertyOf(model, first.holder, first.argument)} from the attributes of ${target}.`,
  };
}

function riskOf({ trouble, need, outdated }: MissingEdge): string {
  if (outdated) return 'That is the old object’s, so it will name nothing.';
  if (trouble === 'stranded') return 'Nothing makes it follow the replacement.';
  if (trouble === 'early') return 'It runs first, before its target exists.';
  if (need === 'loose') return 'Nothing orders the two, but the service probably does not check this text.';
  return `Nothing orders the two, and it ${need === 'required' ? 'fails' : 'may fail'} if it runs first.`;
}
