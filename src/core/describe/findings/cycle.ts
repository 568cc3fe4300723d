import type { CycleResult } from '../../analysis/findings/cycle';
import type { Prediction } from '../../analysis/predict';
import { at, unique } from '../../base/collections';
import { plural } from '../../base/words';
import type { Run, Step } from '../../engines/run';
import { blockAddress } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import { createFirstOn } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { explainCycle } from '../waits';
import { describeInstances } from '../wording';

export function describeCycle(
  prediction: Prediction,
  { sides: [side = 'opentofu'], cases: steps, instances: ids, basis }: CycleResult,
): Wording {
  const { model } = prediction;
  const run = prediction.runs[side];
  return {
    title: `${run.label} cannot start: ${plural(steps.length, 'step')} wait for each other`,
    message:
      `The steps for ${describeInstances(model, ids)} wait for each other in a loop, so ${run.label} stops with a cycle error before it changes anything.` +
      (basis === 'assumed'
        ? ' Part of the loop is inferred, because plan JSON hides it. The binary plan would settle it.'
        : ''),
    evidence: explainCycle(run).map(
      ({ step, waitsFor, why }) => `${at(run.steps, step).id} waits for ${at(run.steps, waitsFor).id}, because ${why}.`,
    ),
    remedy: remedyFor(model, run, steps),
  };
}

function remedyFor(model: Model, run: Run, steps: Step[]): Remedy {
  const deleted = steps.flatMap(({ op, instance }) => (op === 'delete' ? (instance ?? []) : []));
  if (deleted.length === steps.length) {
    return {
      text: 'A dependency is reversed while both its ends are replaced or removed. Use two applies: first remove the old reference, then add the new one.',
    };
  }
  const isDeleteFirst = (id: InstanceId): boolean =>
    at(run.decisions, id).action === 'replace' && !at(run.decisions, id).createFirst;
  const early = deleted.filter(isDeleteFirst);
  const [first] = early;
  if (first === undefined) {
    const removed = deleted.filter((id) => at(run.decisions, id).action === 'delete');
    const part = removed.length > 0 ? `the removal of ${describeInstances(model, removed)}` : 'one of these changes';
    return { text: `Split the change in two: make ${part} in an apply of its own, and the rest in another.` };
  }
  return {
    text: `A create-first delete and a delete-first replacement each have to wait for the other. Replace ${describeInstances(model, early)} create-first too, or make the changes in two applies.`,
    hcl: createFirstOn(model, first),
    experiment: { createFirst: unique(early.map((id) => blockAddress(model, id))) },
  };
}
