import type { Run, StepIndex, Wait } from '../engines/run';
import { at, perObject } from '../base/collections';
import { reach } from '../base/graph';
import { waitersByStep } from './waits';

/** `before`: the first step always ends before the second starts. `after`: the reverse. `race`: nothing orders them. */
export type Order = 'before' | 'after' | 'race';

/** An inferred wait counts, because a warning that rests on a hidden reference would be a false alarm. */
export function binds({ certainty }: Wait): boolean {
  return certainty !== 'chance';
}

export function boundTo(waits: readonly Wait[]): StepIndex[] {
  return waits.filter(binds).map(({ on }) => on);
}

/** The steps that the engine always runs before this one or after it. The others fall where they do by chance. */
export function orderedAround({ steps }: Run, step: StepIndex): Set<StepIndex> {
  const before = reach([step], (index) => boundTo(at(steps, index).waits));
  return new Set([...before, ...reach([step], (index) => boundTo(at(waitersByStep(steps), index)))]);
}

/** Going through a join with more waits than this, for each pair, would cost the square of the plan. */
const WIDE = 32;

/** Marks for one search after another, so that none has to clear them. */
const scratch = perObject((run: Run) => ({ seen: new Int32Array(run.steps.length), search: 0 }));

/** Whether the first step always ends before the second starts, in a run without a cycle. */
export function precedes(run: Run, first: StepIndex, second: StepIndex): boolean {
  // Steps come after all that they wait for, and one run that overlaps them proves that nothing orders them.
  if (first >= second || (at(run.steps, first).end ?? 0) > (at(run.steps, second).start ?? Infinity)) return false;
  const marks = scratch(run);
  const search = ++marks.search;
  const behind = [second];
  const leadsToFirst = (wait: Wait): boolean => {
    if (wait.on < first || marks.seen[wait.on] === search || !binds(wait)) return false;
    marks.seen[wait.on] = search;
    behind.push(wait.on);
    return wait.on === first;
  };
  marks.seen[second] = search;
  let lastWide = -1;
  for (let next = 0; next < behind.length; next++) {
    const step = at(behind, next);
    const { waits } = at(run.steps, step);
    if (waits.length > WIDE) lastWide = Math.max(lastWide, step);
    else if (waits.some(leadsToFirst)) return true;
  }
  return lastWide >= 0 && leadsTo(run, first, lastWide, (step) => marks.seen[step] === search);
}

/** Searches forwards, to meet the backward search at the wide joins where it stopped. */
function leadsTo(run: Run, first: StepIndex, last: StepIndex, isGoal: (step: StepIndex) => boolean): boolean {
  const ahead = new Set([first]);
  for (const step of ahead) {
    for (const waiter of at(waitersByStep(run.steps), step)) {
      if (!binds(waiter)) continue;
      if (isGoal(waiter.on)) return true;
      if (waiter.on < last) ahead.add(waiter.on);
    }
  }
  return false;
}

/** For a run without a cycle. */
export function orderOf(run: Run, first: StepIndex, second: StepIndex): Order {
  if (precedes(run, first, second)) return 'before';
  return precedes(run, second, first) ? 'after' : 'race';
}
