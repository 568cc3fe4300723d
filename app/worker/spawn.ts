// oxlint-disable-next-line import/default -- Vite supplies it.
import workerPath from './worker.ts?worker&url';

/**
 * A worker that starts from a URL is outside the page's Content-Security-Policy; one that starts from a blob inherits it.
 * The blob only imports the real script.
 */
const starter = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL(workerPath, import.meta.url).href)};`], { type: 'text/javascript' }),
);

/** The offline page has `spawn.offline.ts` in its place. */
export function spawnWorker(): Worker {
  return new Worker(starter, { type: 'module' });
}
