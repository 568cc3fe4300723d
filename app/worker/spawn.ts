/** Kept apart so that the single-file build can put an inline worker in its place. */
export function spawnWorker(): Worker {
  return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
}
