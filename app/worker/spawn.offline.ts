// oxlint-disable-next-line import/default -- Vite supplies it.
import InlineWorker from './worker.ts?worker&inline';

export function spawnWorker(): Worker {
  return new InlineWorker();
}
