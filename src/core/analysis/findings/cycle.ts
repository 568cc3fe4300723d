import { at, unique } from '../../base/collections';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Run, Step, StepIndex } from '../../engines/run';
import type { Prediction } from '../predict';
import { foldCases, type Found } from './finding';

export type CycleResult = Found<'cycle', Step>;

export function findCycles({ sides, runs }: Prediction): CycleResult[] {
  return sides.flatMap((side) => {
    const run = runs[side];
    const cycle = run.cycle ?? [];
    const steps = cycle.map((step) => at(run.steps, step)).filter(({ op }) => op !== 'join');
    const instances = unique(steps.flatMap(({ instance }) => instance ?? []));
    return foldCases(
      'cycle',
      steps,
      () => side,
      ([first]) => ({
        severity: 'high',
        sides: [side],
        instances,
        causedBy: instances,
        moment: { side, step: first.id },
        ...(restsOnGuess(run, cycle) ? ASSUMED : KNOWN),
      }),
    );
  });
}

function restsOnGuess(run: Run, cycle: StepIndex[]): boolean {
  return cycle.some((step, place) => {
    const next = at(cycle, (place + 1) % cycle.length);
    return !at(run.steps, step).waits.some(({ on, certainty }) => on === next && certainty === 'guaranteed');
  });
}
