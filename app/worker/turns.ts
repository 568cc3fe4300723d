export type Turn<Progress, Result> = { progress: Progress } | { result: Result };

interface Job<Progress, Result> {
  work: Generator<Progress, Result>;
  done?: { result: Result };
}

/** In milliseconds. */
const LONGEST_TURN = 40;
const MOST_REMEMBERED = 8;

/**
 * Long work, done a turn at a time as the page asks. Other queries are answered in between, and work that the page
 * stops asking for waits where it is.
 */
export class Jobs<Progress, Result> {
  private readonly jobs = new Map<string, Job<Progress, Result>>();

  takeTurn(key: string, start: () => Generator<Progress, Result>): Turn<Progress, Result> {
    const job = this.jobs.get(key) ?? { work: start() };
    // Work that throws is over, so it is remembered only after a turn that went well.
    this.jobs.delete(key);
    const turn = job.done ?? advance(job.work);
    if ('result' in turn) job.done = turn;
    this.jobs.set(key, job);
    for (const oldest of [...this.jobs.keys()].slice(0, -MOST_REMEMBERED)) this.jobs.delete(oldest);
    return turn;
  }

  resultOf(key: string): Result | undefined {
    return this.jobs.get(key)?.done?.result;
  }
}

function advance<Progress, Result>(work: Generator<Progress, Result>): Turn<Progress, Result> {
  for (const started = performance.now(); ;) {
    const step = work.next();
    if (step.done) return { result: step.value };
    if (performance.now() - started > LONGEST_TURN) return { progress: step.value };
  }
}

export function mapTurn<Progress, Result, View>(
  turn: Turn<Progress, Result>,
  viewOf: (result: Result) => View,
): Turn<Progress, View> {
  return 'result' in turn ? { result: viewOf(turn.result) } : turn;
}
