import AnalysisWorker from './worker?worker';

/** Kept apart so that the single-file build can put an inline worker in its place. */
export function spawnWorker(): Worker {
  return new AnalysisWorker();
}
