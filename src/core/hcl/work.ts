/** Keeps an evaluation bounded in time and in stack, whatever the configuration. */
import { at } from '../base/collections';

/** Well within the stack, with room left for an expression of the greatest depth that is parsed. */
const DEEPEST = 200;

/** Unwinds the stack. All that was under way is then taken up again from the top, the innermost first. */
class TooDeep {
  readonly interrupted: (() => unknown)[] = [];
}

export class Work {
  /** How many expressions are being evaluated, one inside the other. */
  depth = 0;
  private isRunning = false;
  private openCells = 0;

  /** `allowance` is in expressions evaluated and elements visited. Once it is spent, loops and functions give unknowns. */
  constructor(private allowance: number) {}

  get isSpent(): boolean {
    return this.allowance < 0;
  }

  /** For work that cannot be refused. */
  spend(cost: number): void {
    this.allowance -= cost;
  }

  affords(cost: number): boolean {
    if (cost > this.allowance) return false;
    this.allowance -= cost;
    return true;
  }

  /** Every entry into the evaluator goes through this. `compute` may be started more than once. */
  run<T>(compute: () => T): T {
    if (this.isRunning) return compute();
    this.isRunning = true;
    const pending: (() => unknown)[] = [];
    try {
      for (;;) {
        try {
          if (!pending.length) return compute();
          at(pending, pending.length - 1)();
          pending.pop();
        } catch (error) {
          if (!(error instanceof TooDeep)) throw error;
          pending.push(...error.interrupted.reverse());
        }
      }
    } finally {
      this.isRunning = false;
    }
  }

  /** Computes once, on first use. One that needs itself gets `onCycle`. `weight` is the depth that it may add. */
  lazy<T>(compute: () => T, onCycle: T, weight = 2): () => T {
    let result: { value: T } | undefined;
    let isBusy = false;
    const resume = (): T => {
      this.depth += weight;
      this.openCells++;
      try {
        return (result = { value: compute() }).value;
      } finally {
        this.depth -= weight;
        this.openCells--;
      }
    };
    const force = (): T => {
      isBusy = true;
      try {
        // One level down must always get through, or a deep expression would start again for each name in it.
        if (this.depth > DEEPEST && this.openCells > 1) throw new TooDeep();
        return resume();
      } catch (error) {
        if (error instanceof TooDeep) error.interrupted.push(resume);
        else isBusy = false;
        throw error;
      }
    };
    return () => (result ? result.value : isBusy ? onCycle : this.run(() => (result ? result.value : force())));
  }
}
