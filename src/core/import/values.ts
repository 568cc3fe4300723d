import { equal, valueAt, type Json, type JsonObject } from '../base/json';
import type { PlannedPath } from '../model/plan';

/** One instance's values, in clear text. Only model building and the inspector's table may look at them. */
export interface InstanceValues {
  before: JsonObject | null;
  after: JsonObject | null;
  /** These three mirror the values, with `true` at the unknown or sensitive spots. */
  unknown?: Json;
  beforeSensitive?: Json;
  afterSensitive?: Json;
  /** Dotted, without indexes. Absent when the plan has none. */
  replacePaths?: string[];
  /** The same with their indexes, where the source gives them. */
  replaceSteps?: (string | number)[][];
  /** From the state after the apply, if its step completed. */
  applied?: JsonObject;
}

/** Undefined unless there is an old value, and a state from after its step. */
export function observedAt({ before, applied }: InstanceValues, path: string): PlannedPath['observed'] {
  if (!before || !applied) return undefined;
  return equal(valueAt(before, path), valueAt(applied, path), true) ? 'same' : 'differs';
}
