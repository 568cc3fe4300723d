import { wrap, type Remote } from 'comlink';
import type { AnalysisService } from './service';
import { spawnWorker } from './spawn';

/**
 * Each load gets a worker of its own, which takes over only once it has succeeded.
 * Analysis cannot be interrupted, so this is what lets a cancelled or failed load lose nothing.
 */
export interface Connection {
  service: Remote<AnalysisService>;
  /** Rejects if the worker cannot start or dies; its calls would otherwise never settle. */
  broken: Promise<never>;
  /** Puts off `close` until this has settled. */
  holdUntil(work: Promise<unknown>): void;
  close(): void;
}

let current: Connection | null = null;
let spare: Connection | null = null;

function connect(): Connection {
  const worker = spawnWorker();
  const broken = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => reject(new Error(event.message || 'The analysis could not start.')));
  });
  // A spare that breaks has nobody waiting for it yet.
  broken.catch(() => {});
  let held: Promise<unknown> = Promise.resolve();
  return {
    service: wrap<AnalysisService>(worker),
    broken,
    holdUntil: (work) => (held = Promise.allSettled([held, work]).then(() => null)),
    close: () => void held.then(() => worker.terminate()),
  };
}

/** Starts the next load's worker ahead of time. */
export function prepareConnection(): void {
  spare ??= connect();
}

export function takeConnection(): Connection {
  const connection = spare ?? connect();
  spare = null;
  return connection;
}

export function currentConnection(): Connection | null {
  return current;
}

export function switchConnection(connection: Connection | null): void {
  current?.close();
  current = connection;
}
