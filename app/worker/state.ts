import type { Analysis, Investigation } from '../../src/core/api';

/** What the worker holds, and the first argument of every query. `analysis` is a new object after each change of settings. */
export interface WorkerState {
  investigation: Investigation;
  analysis: Analysis;
}
