import type { Remote } from 'comlink';
import { newId } from '../session/id';
import type { QueryArgs, QueryName, QueryResult } from './registry';
import type { AnalysisService } from './service';

export interface WorkerHandle {
  service: Remote<AnalysisService>;
  onError(report: (message: string) => void): void;
  terminate(): void;
}

/**
 * Each load gets a worker of its own, which takes over only once it has succeeded.
 * Analysis cannot be interrupted, so this is what lets a cancelled or failed load lose nothing.
 */
export class Connection {
  readonly id = newId();
  readonly service: Remote<AnalysisService>;
  /** Rejects if the worker cannot start or dies; its calls would otherwise never settle. */
  readonly broken: Promise<never>;
  private held: Promise<unknown> = Promise.resolve();

  constructor(private readonly worker: WorkerHandle) {
    this.service = worker.service;
    this.broken = new Promise((_, reject) => {
      worker.onError((message) => reject(new Error(message || 'The analysis could not start.')));
    });
    // A spare that breaks has nobody waiting for it yet.
    this.broken.catch(() => {});
  }

  async query<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): Promise<QueryResult<Name>> {
    return (await this.service.answer(name, args[0])) as QueryResult<Name>;
  }

  /** Puts off `close` until this has settled. */
  holdUntil(work: Promise<unknown>): void {
    this.held = Promise.allSettled([this.held, work]).then(() => null);
  }

  close(): void {
    void this.held.then(() => this.worker.terminate());
  }
}
