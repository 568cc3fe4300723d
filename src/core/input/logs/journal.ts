import { pushTo } from '../../base/collections';
import type { Clock, LoggedOp, RunStatus } from '../../model/recordings';
import type { AnnouncedChange, LoggedError, LoggedOperation, LoggedRun, LoggedStep } from './log';

const keyOf = ({ subject, op }: LoggedStep, objectId: string): string => `${op} ${objectId} ${subject}`;
const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

/** Pairs the starts and ends of one run as a reader meets them. Times are in seconds, from any origin. */
export class Journal {
  readonly operations: LoggedOperation[] = [];
  readonly errors: LoggedError[] = [];
  /** By turn. They never go back, whatever the clock did. */
  private readonly times: number[] = [];
  private readonly running = new Map<string, LoggedOperation[]>();
  /** For an operation whose start is missing: how long its end says that it took. */
  private readonly lateStarts = new Map<LoggedOperation, number>();
  private latest = -Infinity;

  get now(): number {
    return this.latest === -Infinity ? 0 : this.latest;
  }

  /** Whether it holds more than the reads that planning does too. */
  get changesAnything(): boolean {
    return this.operations.some(({ op }) => op !== 'read');
  }

  tick(time: number): void {
    if (time > this.latest) this.latest = time;
  }

  /** `objectId` tells apart two objects of one name, in logs that say at both ends which is meant. */
  start(step: LoggedStep, objectId = ''): LoggedOperation {
    const operation: LoggedOperation = { ...step, start: 0, end: null, startTurn: this.turn(), endTurn: null };
    this.operations.push(operation);
    pushTo(this.running, keyOf(step, objectId), operation);
    return operation;
  }

  /** When two deletes of one address overlap, OpenTofu logs only the first completion, so that one ends both. */
  end(step: LoggedStep, ending: { failed?: boolean; elapsed?: number; objectId?: string } = {}): void {
    const key = keyOf(step, ending.objectId ?? '');
    if (!this.running.has(key)) this.lateStarts.set(this.start(step, ending.objectId), ending.elapsed ?? 0);
    const running = this.running.get(key) ?? [];
    if (running.length === 0) return;
    const turn = this.turn();
    for (const operation of running) {
      operation.endTurn = turn;
      if (ending.failed) operation.failed = true;
    }
    this.running.set(key, []);
  }

  runningOperation(subject: string, op: LoggedOp): LoggedOperation | undefined {
    return this.running.get(keyOf({ subject, op }, ''))?.[0];
  }

  timeOfStart(operation: LoggedOperation): number {
    return this.times[operation.startTurn] ?? 0;
  }

  /** `dated` says that the times count from 1970. */
  finish(clock: Clock, status: RunStatus, dated: boolean, announced: AnnouncedChange[]): LoggedRun {
    const times = this.readings(clock);
    const startOf = (operation: LoggedOperation): number =>
      (times[operation.startTurn] ?? 0) - (this.lateStarts.get(operation) ?? 0);
    const origin = this.operations.reduce((first, operation) => Math.min(first, startOf(operation)), times[0] ?? 0);
    const operations = this.operations.map((operation) => ({
      ...operation,
      start: toMilliseconds(startOf(operation) - origin),
      end: operation.endTurn === null ? null : toMilliseconds((times[operation.endTurn] ?? 0) - origin),
    }));
    const lastTurn = times.at(-1) ?? 0;
    const stillRunning = operations.some(({ end }) => end === null);
    const last = !stillRunning ? lastTurn : clock === 'order' ? lastTurn + 1 : Math.max(lastTurn, this.now);
    return {
      clock,
      startedAt: dated && operations.length > 0 ? Math.round(origin * 1000) : null,
      duration: toMilliseconds(last - origin),
      status,
      startsLate: this.lateStarts.size > 0,
      operations,
      errors: this.errors,
      announced,
    };
  }

  private turn(): number {
    this.tick(this.now);
    return this.times.push(this.now) - 1;
  }

  /** Events that share a whole second are spread evenly over it, so that their order can be seen. */
  private readings(clock: Clock): number[] {
    if (clock === 'exact') return this.times;
    if (clock === 'order') return this.times.map((_, turn) => turn);
    const spread: number[] = [];
    for (let first = 0; first < this.times.length; first = spread.length) {
      const second = this.times[first] ?? 0;
      let count = 1;
      while (this.times[first + count] === second) count++;
      const room = Math.min(1, (this.times[first + count] ?? Infinity) - second);
      for (let place = 0; place < count; place++) spread.push(second + (room * place) / count);
    }
    return spread;
  }
}
