import type { CycleResult } from '../../analysis/findings/cycle';
import type { Prediction } from '../../analysis/predict';
import { at } from '../../base/collections';
import { plural } from '../../base/words';
import { explainCycle } from '../waits';
import { describeInstances, type Wording } from '../wording';

export function describeCycle(
  prediction: Prediction,
  { sides: [side = 'opentofu'], cases: steps, instances: ids, basis }: CycleResult,
): Wording {
  const run = prediction.runs[side];
  return {
    title: `${run.label} cannot start: ${plural(steps.length, 'step')} wait for each other`,
    message:
      `The steps for ${describeInstances(prediction.model, ids)} form a cycle, so the apply stops before it changes anything.` +
      (basis === 'assumed' ? ' Plan JSON hides part of the cycle; the binary plan would settle it.' : ''),
    evidence: explainCycle(run).map(
      ({ step, waitsFor, why }) => `${at(run.steps, step).id} waits for ${at(run.steps, waitsFor).id}, because ${why}.`,
    ),
    advice: steps.every(({ op }) => op === 'delete')
      ? 'A dependency was reversed. Remove the old reference in one apply, and add the new one in the next.'
      : 'Split the change into two applies, with any removal in its own.',
  };
}
