const LONGEST_TURN_MS = 50;

export function toEnd<Result>(work: Generator<unknown, Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Runs a generator to its end, letting other work in now and then. `onStep` stops it by throwing. */
export async function inTurns<Step, Result>(
  work: Generator<Step, Result>,
  onStep: (step: Step) => void,
): Promise<Result> {
  for (let started = Date.now(); ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (Date.now() - started > LONGEST_TURN_MS) {
      // oxlint-disable-next-line no-await-in-loop
      await new Promise((resolve) => setTimeout(resolve));
      started = Date.now();
    }
    onStep(step.value);
  }
}
