import type { Run, StepIndex, Wait } from '../engines/run';
import { chained } from '../engines/step-graph';
import { at } from '../base/collections';
import { whyOf } from './waits';

export interface CycleEdge {
  step: StepIndex;
  waitsFor: StepIndex;
  why: string;
}

/** The cycle from step to step, with the joins between them looked through. */
export function explainCycle(run: Run): CycleEdge[] {
  const cycle = run.cycle ?? [];
  const waitAt = (place: number): Wait => {
    const next = at(cycle, (place + 1) % cycle.length);
    return (
      at(run.steps, at(cycle, place % cycle.length)).waits.find(({ on }) => on === next) ?? {
        on: next,
        rule: 'through',
        certainty: 'guaranteed',
      }
    );
  };
  return cycle.flatMap((step, place) => {
    if (at(run.steps, step).op === 'join') return [];
    let wait = waitAt(place);
    for (let further = place + 1; at(run.steps, wait.on).op === 'join'; further++)
      wait = chained(wait, waitAt(further));
    return { step, waitsFor: wait.on, why: whyOf(wait.rule, at(run.steps, step), at(run.steps, wait.on)) };
  });
}
