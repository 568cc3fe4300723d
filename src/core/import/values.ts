import type { Json, JsonObject } from '../base/json';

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
