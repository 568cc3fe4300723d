import type { Model, Run, Side, Step } from '../../src/core/api';
import { refOf, type ResourceRef } from './resources';

/** A step, named so that it can be shown and selected. */
export interface StepRef {
  side: Side;
  id: string;
  op: Step['op'];
  /** Null for a join. */
  resource: ResourceRef | null;
}

export function stepRefOf(model: Model, side: Side, { id, op, instance }: Step): StepRef {
  return { side, id, op, resource: instance === null ? null : refOf(model, instance) };
}

export function findStepRef(model: Model, side: Side, run: Run, id: string): StepRef | null {
  const step = run.steps.find((candidate) => candidate.id === id);
  return step ? stepRefOf(model, side, step) : null;
}
