import type { Analysis } from '../../src/core/analysis/analysis';
import type { Investigation } from '../../src/core/investigation';

/** What the worker holds, and the first argument of every query. `analysis` is a new object after each change of settings. */
export interface WorkerState {
  investigation: Investigation;
  analysis: Analysis;
}
