/** Says why one step waits for another. */
import { awaitedSteps, cycleWaits, latestWait, waitingSteps } from '../analysis/waits';
import { at } from '../base/collections';
import type { Run, Step, StepIndex, Wait, WaitRule } from '../engines/run';
import { addressOf } from './wording';

/** A wait between two real steps, with the joins between them resolved. */
export interface StepWait extends Omit<Wait, 'on'> {
  step: StepIndex;
  /** A clause that can follow "because". */
  why: string;
}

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

function told({ steps }: Run, waiter: StepIndex, awaited: StepIndex, { on, rule, certainty }: Wait): StepWait {
  return { step: on, rule, certainty, why: whyOf(rule, at(steps, waiter), at(steps, awaited)) };
}

export function waitsOf(run: Run, step: StepIndex): StepWait[] {
  return awaitedSteps(run, step).map((wait) => told(run, step, wait.on, wait));
}

export function waitersOf(run: Run, step: StepIndex): StepWait[] {
  return waitingSteps(run, step).map((wait) => told(run, wait.on, step, wait));
}

export function decidingWait(run: Run, step: StepIndex): StepWait | null {
  const wait = latestWait(run, step);
  return wait && told(run, step, wait.on, wait);
}

export function explainCycle(run: Run): { step: StepIndex; waitsFor: StepIndex; why: string }[] {
  return cycleWaits(run).map(([step, wait]) => ({ step, waitsFor: wait.on, why: told(run, step, wait.on, wait).why }));
}
