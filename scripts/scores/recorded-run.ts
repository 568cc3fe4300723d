import type { Engine } from './check';

/** One apply on a real engine. Time is in ticks, and each call started the moment that it could. */
export interface RecordedRun {
  succeeded: boolean;
  /** The step that was made to fail. */
  fail?: string;
  steps: Record<string, [start: number, end: number]>;
}

/** The content of `runs.json`. */
export type RecordedRuns = Record<Engine, RecordedRun[]>;

/** Undefined unless the run made both calls. */
export function ranInOrder({ steps }: RecordedRun, first: string, second: string): boolean | undefined {
  const [earlier, later] = [steps[first], steps[second]];
  return earlier && later && earlier[1] <= later[0];
}
