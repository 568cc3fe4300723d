import type { Run, StepIndex, Wait } from '../../engines/run';
import { at, perObject } from '../../util/collections';
import { reach } from '../../util/graph';

/** `before`: the first step always ends before the second starts. `after`: the reverse. `race`: nothing orders them. */
export type Order = 'before' | 'after' | 'race';

/** An inferred wait counts, because a warning that rests on a hidden reference would be a false alarm. */
function binds({ certainty, rule }: Wait): boolean {
  return certainty !== 'chance' && rule !== 'unlucky-order';
}

/** Marks for one search after another, so that none has to clear them. */
const scratch = perObject((run: Run) => ({ seen: new Int32Array(run.steps.length), search: 0 }));

function precedes(run: Run, first: StepIndex, second: StepIndex): boolean {
  if (first >= second) return false;
  const marks = scratch(run);
  const search = ++marks.search;
  const pending = [second];
  const leadsToFirst = (wait: Wait): boolean => {
    // Steps come after all that they wait for, so nothing earlier than `first` leads to it.
    if (wait.on < first || marks.seen[wait.on] === search || !binds(wait)) return false;
    marks.seen[wait.on] = search;
    pending.push(wait.on);
    return wait.on === first;
  };
  for (let next = 0; next < pending.length; next++) {
    if (at(run.steps, at(pending, next)).waits.some(leadsToFirst)) return true;
  }
  return false;
}

/** For a run without a cycle. */
export function orderOf(run: Run, first: StepIndex, second: StepIndex): Order {
  if (precedes(run, first, second)) return 'before';
  return precedes(run, second, first) ? 'after' : 'race';
}

/** The step itself and all that must have ended when it starts. */
export function stepsUpTo(run: Run, step: StepIndex): StepIndex[] {
  return [...reach([step], (one) => at(run.steps, one).waits.flatMap((wait) => (binds(wait) ? wait.on : [])))];
}
