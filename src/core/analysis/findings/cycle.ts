import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Run, Side, Step, StepIndex } from '../../engines/run';
import { describeInstances } from '../../model/lookup';
import type { InstanceId, Model } from '../../model/model';
import { at, unique } from '../../base/collections';
import { plural } from '../../base/words';
import type { Prediction, Remedy } from '../analysis';
import { explainCycle } from '../cycle';
import type { Finding } from './finding';
import { createFirstOn } from '../../describe/hcl';
import * as parts from './parts';

export function findCycles(prediction: Prediction): Finding[] {
  return prediction.sides.flatMap((side) => {
    const { cycle } = prediction.runs[side];
    return cycle ? describe(prediction, side, cycle) : [];
  });
}

function describe(prediction: Prediction, side: Side, cycle: StepIndex[]): Finding {
  const { model } = prediction;
  const run = prediction.runs[side];
  const steps = cycle.map((step) => at(run.steps, step)).filter(({ op }) => op !== 'join');
  const ids = unique(steps.flatMap(({ instance }) => instance ?? []));
  const isGuessed = restsOnGuess(run, cycle);
  return {
    id: `cycle ${side}`,
    kind: 'cycle',
    severity: 'high',
    sides: [side],
    title: `${run.label} cannot start: ${plural(steps.length, 'step')} wait for each other`,
    message:
      `The steps for ${describeInstances(model, ids)} wait for each other in a loop, so ${run.label} stops with a cycle error before it changes anything.` +
      (isGuessed ? ' Part of the loop is inferred, because plan JSON hides it. The binary plan would settle it.' : ''),
    evidence: explainCycle(run).map(
      ({ step, waitsFor, why }) =>
        `${parts.stepId(run, step)} waits for ${parts.stepId(run, waitsFor)}, because ${why}.`,
    ),
    remedy: remedyFor(model, run, steps),
    instances: ids,
    causedBy: ids,
    moment: steps[0] ? { side, step: steps[0].id } : null,
    ...(isGuessed ? ASSUMED : KNOWN),
  };
}

function restsOnGuess(run: Run, cycle: StepIndex[]): boolean {
  return cycle.some((step, place) => {
    const next = at(cycle, (place + 1) % cycle.length);
    return !at(run.steps, step).waits.some(({ on, certainty }) => on === next && certainty === 'guaranteed');
  });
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
    experiment: { createFirst: unique(early.map((id) => parts.blockAddress(model, id))) },
  };
}
