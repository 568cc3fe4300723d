import { decisionOf } from '../../analysis/findings/finding';
import type { MissingEdge, MissingEdgeResult } from '../../analysis/findings/missing-edge';
import type { Prediction } from '../../analysis/predict';
import { blockOf, nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import { assignment, attributeOf, blockWith, referenceTo } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { byCount, describeInstances, examples, onEngines, quoted, shortName } from '../wording';

export function describeMissingEdge(
  prediction: Prediction,
  { cases, instances: holders, causedBy: targets }: MissingEdgeResult,
): Wording {
  const { model } = prediction;
  const [first] = cases;
  const made = decisionOf(prediction, first.sides[0], first.target);
  return {
    title: `${shortName(model, first.holder)} names ${shortName(model, first.target)} by a bare string`,
    message:
      `${describeInstances(model, holders)} ${byCount(holders, 'names', 'name')} ` +
      `${describeInstances(model, targets)}, which this plan ${made.action}s, by a bare string. ${consequence(first)}`,
    evidence: [
      ...examples(
        cases,
        (one) =>
          `${one.argument} of ${nameOf(model, one.holder)} holds ${quoted(one, 'a string')}, ` +
          `which names ${one.outdated ? 'the old ' : ''}${nameOf(model, one.target)}.`,
      ),
      first.doubtful
        ? 'No visible reference orders them, but plan JSON hides what locals read. The binary plan would settle it.'
        : `${onEngines(prediction, first.sides)}, no reference or depends_on makes the one wait for the other.`,
    ],
    remedy: remedyFor(model, first),
  };
}

function consequence({ trouble, need, outdated }: MissingEdge): string {
  if (outdated) return 'The string belongs to the old object, so after the apply it points at nothing.';
  if (trouble === 'stranded') return 'No engine sees the connection, so nothing follows the replacement.';
  if (trouble === 'early') return 'It always runs first, and fails unless its target exists by then.';
  if (need === 'required') return 'Nothing orders the two, and the apply fails if the target does not exist in time.';
  if (need === 'likely') return 'Nothing orders the two, and the apply may fail if the target does not exist in time.';
  return 'Nothing orders the two. The service probably does not check this text, so the apply should succeed either way.';
}

function remedyFor(model: Model, { holder, target, argument, spelling, trouble }: MissingEdge): Remedy {
  const reference = referenceTo(model, holder, target);
  const name = nameOf(model, target);
  if (trouble === 'early') {
    return {
      text: `${name} waits for the resource that needs it. Remove that dependency, then refer to it from ${argument}.`,
    };
  }
  if (reference === null) {
    return {
      text: `Pass the value from ${name} across the module boundary, through an output or a variable, instead of repeating it.`,
      hcl: blockWith(model, holder, assignment(argument, `var.${blockOf(model, target).name}`)),
    };
  }
  if (spelling !== undefined) {
    return {
      text: `Refer to ${name} instead of spelling it out.`,
      hcl: blockWith(model, holder, assignment(argument, expressionFor(reference, spelling))),
    };
  }
  return {
    text: `Build the string from the attributes of ${name}. Failing that, order the two explicitly.`,
    hcl: blockWith(model, holder, [`depends_on = [${shortName(model, target)}]`]),
  };
}

function expressionFor(reference: string, spelling: string): string {
  const whole = /^\{([^{}]+)\}$/.exec(spelling)?.[1];
  if (whole !== undefined) return attributeOf(reference, whole);
  return `"${spelling.replace(/\{([^{}]+)\}/g, (_, path: string) => `\${${attributeOf(reference, path)}}`)}"`;
}
