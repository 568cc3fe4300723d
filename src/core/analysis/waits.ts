/** What a step waits for, with the joins looked through. */
import type { Run, Step, StepIndex, Wait, WaitRule } from '../engines/run';
import { chained, isStronger } from '../engines/step-graph';
import { at, perObject } from '../base/collections';
import type { StepWait } from './explanation';
import { addressOf } from '../describe/wording';

const WHY: Record<WaitRule, (waiter: string, awaited: string) => string> = {
  through: (waiter, awaited) => `${waiter} depends on ${awaited}`,
  reference: (waiter, awaited) => `${waiter} depends on ${awaited} through its references`,
  'depends-on': (waiter, awaited) => `depends_on orders ${waiter} after ${awaited}`,
  module: (waiter, awaited) => `a module that ${waiter} is in, or reads from, does not start until ${awaited} is done`,
  provider: (waiter, awaited) => `a provider that ${waiter} needs is configured from ${awaited}`,
  check: () => 'a check block reads after every create and update',
  'delete-before-create': () => 'the old object must be gone before the new one is made',
  'create-before-delete': () => 'create_before_destroy keeps the old object until the new one exists',
  'dependents-deleted-first': (waiter, awaited) => `${awaited} depends on ${waiter}, and dependents are deleted first`,
  'old-dependency-gone': (waiter, awaited) =>
    `${waiter} is not changed until the old ${awaited}, which it depends on, is gone`,
  'dying-dependent-gone': (waiter, awaited) =>
    `${waiter} is not touched until its dependent, the old ${awaited}, is gone`,
  'outlives-users': (waiter, awaited) =>
    `the old ${waiter} is create-first, so it stays until its dependent ${awaited} has moved on`,
  'outlives-dependencies': (waiter, awaited) =>
    `the old ${waiter} is create-first, so it stays until ${awaited} has been applied`,
  'decided-at-registration': (_, awaited) =>
    `Pulumi decides on a replacement only once its dependencies, such as ${awaited}, are done`,
  'condemned-chain': () =>
    'Pulumi deletes the dependents of a delete-first replacement one at a time, and the resource itself last',
  'final-deletes': () => 'Pulumi deletes old and removed objects only after every create and update in the stack',
  'delete-waves': () =>
    'Pulumi’s final deletes go in waves, dependents first, and each wave waits for the whole of the last',
  'unlucky-order': () => 'nothing orders the two, and this is the unlucky way round',
};

export function whyOf(rule: WaitRule, waiter: Step, awaited: Step): string {
  return WHY[rule](addressOf(waiter), addressOf(awaited));
}

/** Follows edges through joins to real steps, keeping the firmest way to each. */
function throughJoins(
  run: Run,
  first: readonly Wait[],
  edgesOf: (join: StepIndex) => readonly Wait[],
  extend = chained,
): Wait[] {
  const best = new Map<StepIndex, Wait>();
  const pending = [...first];
  for (const wait of pending) {
    const known = best.get(wait.on);
    if (known && !isStronger(wait.certainty, known.certainty)) continue;
    best.set(wait.on, wait);
    if (at(run.steps, wait.on).op === 'join') for (const next of edgesOf(wait.on)) pending.push(extend(wait, next));
  }
  return [...best.values()].filter(({ on }) => at(run.steps, on).op !== 'join');
}

export function waitsOf(run: Run, step: StepIndex): StepWait[] {
  const waiter = at(run.steps, step);
  return throughJoins(run, waiter.waits, (join) => at(run.steps, join).waits).map(({ on, rule, certainty }) => ({
    step: on,
    rule,
    certainty,
    why: whyOf(rule, waiter, at(run.steps, on)),
  }));
}

/** Each wait turned around, so that `on` is the waiter. */
export const waitersByStep = perObject((steps: Step[]): Wait[][] => {
  const waiters = steps.map((): Wait[] => []);
  steps.forEach(({ waits }, index) => waits.forEach((wait) => at(waiters, wait.on).push({ ...wait, on: index })));
  return waiters;
});

export function waitersOf(run: Run, step: StepIndex): StepWait[] {
  const waiters = waitersByStep(run.steps);
  const extend = (wait: Wait, next: Wait): Wait => ({ ...chained(next, wait), on: next.on });
  return throughJoins(run, at(waiters, step), (join) => at(waiters, join), extend).map(({ on, rule, certainty }) => ({
    step: on,
    rule,
    certainty,
    why: whyOf(rule, at(run.steps, on), at(run.steps, step)),
  }));
}

/** For each step and join, its wait for the real step that ended last, or for one that never did. */
const latestWaits = perObject((steps: Step[]): (Wait | null)[] => {
  const endOf = ({ on }: Wait): number => (at(steps, on).failed ? Infinity : (at(steps, on).end ?? Number.MAX_VALUE));
  const isLater = (one: Wait, other: Wait): boolean =>
    endOf(one) > endOf(other) || (endOf(one) === endOf(other) && isStronger(one.certainty, other.certainty));
  const latest: (Wait | null)[] = [];
  for (const { waits } of steps) {
    let best: Wait | null = null;
    for (const wait of waits) {
      const behind = latest[wait.on];
      const resolved = at(steps, wait.on).op !== 'join' ? wait : behind && chained(wait, behind);
      if (resolved && (!best || isLater(resolved, best))) best = resolved;
    }
    latest.push(best);
  }
  return latest;
});

export function decidingWait({ steps }: Run, step: StepIndex): StepWait | null {
  const wait = latestWaits(steps)[step];
  if (!wait) return null;
  const { on, rule, certainty } = wait;
  return { step: on, rule, certainty, why: whyOf(rule, at(steps, step), at(steps, on)) };
}

/** The steps that set the run's length, in order. One that waited for a free slot follows the step that freed it. */
export function criticalPath(run: Run): StepIndex[] {
  const byEnd = new Map<number, StepIndex>();
  run.steps.forEach(({ op, end }, index) => {
    if (op !== 'join' && end !== null) byEnd.set(end, index);
  });
  const path = new Set<StepIndex>();
  let step = byEnd.get([...byEnd.keys()].reduce((a, b) => Math.max(a, b), 0));
  while (step !== undefined && !path.has(step)) {
    path.add(step);
    const { start } = at(run.steps, step);
    const awaited = decidingWait(run, step)?.step;
    const isDirect = awaited !== undefined && (run.recorded || at(run.steps, awaited).end === start);
    step = isDirect ? awaited : start ? byEnd.get(start) : undefined;
  }
  return [...path].toReversed();
}

/** Whether `second` waits for `first` in every run; with `orInferred`, also as far as we can infer. */
export function guarantees(run: Run, first: StepIndex, second: StepIndex, orInferred = false): boolean {
  const seen = new Set([second]);
  for (const index of seen) {
    for (const { on, certainty } of at(run.steps, index).waits) {
      if (certainty === 'chance' || (certainty === 'inferred' && !orInferred)) continue;
      if (on === first) return true;
      // Steps come after all that they wait for, so nothing before `first` leads to it.
      if (on > first || run.cycle) seen.add(on);
    }
  }
  return false;
}
