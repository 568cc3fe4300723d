import { at, reach, waitersByStep, type Run, type Side, type StepIndex, type Wait } from '../../src/core/api';

export interface OrderAround {
  side: Side;
  step: StepIndex;
  /** The steps that the engine always runs before it or after it. The others fall where they do by chance. */
  ordered: Set<StepIndex>;
}

export function orderAround({ steps }: Run, side: Side, id: string): OrderAround | null {
  const step = steps.findIndex((candidate) => candidate.id === id);
  if (step < 0) return null;
  const firm = (waits: Wait[]): StepIndex[] =>
    waits.flatMap(({ on, certainty }) => (certainty === 'chance' ? [] : [on]));
  const before = reach([step], (index) => firm(at(steps, index).waits));
  const after = reach([step], (index) => firm(at(waitersByStep(steps), index)));
  return { side, step, ordered: new Set([...before, ...after]) };
}
