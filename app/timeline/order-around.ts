import type { Run, Side, StepIndex } from '../../src/core/engines/run';
import { at, pushTo } from '../../src/core/util/collections';
import { reach } from '../../src/core/util/graph';

export interface OrderAround {
  side: Side;
  step: StepIndex;
  /** The steps that the engine always runs before it or after it. The others fall where they do by chance. */
  ordered: Set<StepIndex>;
}

export function orderAround({ steps }: Run, side: Side, id: string): OrderAround | null {
  const step = steps.findIndex((candidate) => candidate.id === id);
  if (step < 0) return null;
  const waitsOf = (index: StepIndex): StepIndex[] =>
    at(steps, index).waits.flatMap(({ on, certainty }) => (certainty === 'chance' ? [] : [on]));
  const waiters = new Map<StepIndex, StepIndex[]>();
  for (const index of steps.keys()) for (const on of waitsOf(index)) pushTo(waiters, on, index);
  const after = reach([step], (index) => waiters.get(index) ?? []);
  return { side, step, ordered: new Set([...reach([step], waitsOf), ...after]) };
}
