import TinyQueue from 'tinyqueue';
import { at } from '../base/collections';
import type { Step, StepIndex } from './run';

export interface Schedule {
  parallelism: number;
  durationOf(step: Step): number;
  /** The ids of the steps that fail when they end. What waits for one never starts. */
  failing?: ReadonlySet<string | null>;
  /** After a failure nothing more starts, whatever it waits for. */
  stopsOnFailure?: boolean;
  /** The step carries on in the slot that the one before it leaves. */
  keepsSlot?(step: Step): boolean;
}

/** A join at which an engine decides what comes next. Among those reached together, the highest `rank` goes first. */
export interface Gate {
  rank: number;
  decide(): void;
}

interface Progress {
  pending: number;
  waiters: StepIndex[];
  gate: Gate | undefined;
  /** Its place in the order of finishing; 0 until then. */
  finished: number;
  /** The gates passed on the way here since a step last ended. Each takes a moment in a real run. */
  hops: number;
  hopsAt: number;
}

/** Plays steps as soon as what they wait for has ended and a slot is free. Steps can be admitted while it runs. */
export class Scheduler {
  private now = 0;
  private finishes = 0;
  private stopped = false;
  private readonly progress: Progress[] = [];
  private readonly joins: StepIndex[] = [];
  private readonly gates = new TinyQueue<[number, number, StepIndex]>([], (a, b) => a[0] - b[0] || b[1] - a[1]);
  private readonly ready = new TinyQueue<[number, StepIndex]>([], (a, b) => a[0] - b[0] || a[1] - b[1]);
  private readonly running = new TinyQueue<[number, StepIndex]>([], (a, b) => a[0] - b[0] || a[1] - b[1]);

  constructor(
    private readonly steps: readonly Step[],
    private readonly schedule: Schedule,
  ) {}

  /** Declares that the step's waits are complete. Others may wait for it before that. */
  admit(index: StepIndex, gate?: Gate): void {
    const progress = this.progressOf(index);
    progress.gate = gate;
    for (const { on } of at(this.steps, index).waits) {
      const awaited = this.progressOf(on);
      if (awaited.finished) continue;
      progress.pending++;
      awaited.waiters.push(index);
    }
    if (!progress.pending) this.release(index);
  }

  /** When a node finished relative to the others. Nothing finishes before what it waits for. */
  finishOrder(index: StepIndex): number {
    return this.progress[index]?.finished ?? 0;
  }

  /** Runs to the end, and gives the time at which the last step ended. */
  run(): number {
    for (;;) {
      this.passJoins();
      this.startSteps();
      const next = this.running.peek();
      if (!next) return this.now;
      this.now = next[0];
      while (this.running.peek()?.[0] === this.now) this.endStep(this.running.pop()![1]);
    }
  }

  private passJoins(): void {
    for (;;) {
      const index = this.joins.pop() ?? this.gates.pop()?.[2];
      if (index === undefined) return;
      const step = at(this.steps, index);
      const progress = this.progressOf(index);
      step.start = step.end = this.now;
      progress.gate?.decide();
      this.finish(index, (progress.hopsAt === this.now ? progress.hops : 0) + (progress.gate ? 1 : 0));
    }
  }

  private startSteps(): void {
    while (!this.stopped && this.ready.length && this.running.length < this.schedule.parallelism) {
      const index = this.ready.pop()![1];
      const step = at(this.steps, index);
      step.start = this.now;
      // Rounded, so that steps which should end together do.
      step.end = Math.round((this.now + this.schedule.durationOf(step)) * 1e9) / 1e9;
      this.running.push([step.end, index]);
    }
  }

  private endStep(index: StepIndex): void {
    const step = at(this.steps, index);
    step.failed = this.schedule.failing?.has(step.id) ?? false;
    if (!step.failed) this.finish(index, 0);
    else if (this.schedule.stopsOnFailure) this.stopped = true;
  }

  private finish(index: StepIndex, hops: number): void {
    const progress = this.progressOf(index);
    progress.finished = ++this.finishes;
    for (const waiter of progress.waiters) {
      const waiting = this.progressOf(waiter);
      waiting.hops = waiting.hopsAt === this.now ? Math.max(waiting.hops, hops) : hops;
      waiting.hopsAt = this.now;
      if (--waiting.pending === 0) this.release(waiter);
    }
  }

  private release(index: StepIndex): void {
    const step = at(this.steps, index);
    const { gate, hops } = this.progressOf(index);
    if (step.op !== 'join') this.ready.push([this.schedule.keepsSlot?.(step) ? -1 : this.now, index]);
    else if (gate) this.gates.push([hops, gate.rank, index]);
    else this.joins.push(index);
  }

  private progressOf(index: StepIndex): Progress {
    const { progress } = this;
    while (progress.length <= index) {
      progress.push({ pending: 0, waiters: [], gate: undefined, finished: 0, hops: 0, hopsAt: 0 });
    }
    return progress[index]!;
  }
}
