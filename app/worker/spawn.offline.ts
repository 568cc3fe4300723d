import InlineWorker from './worker.ts?worker&inline';

export function spawnWorker(): Worker {
  return new InlineWorker();
}
