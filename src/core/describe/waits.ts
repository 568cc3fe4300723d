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
  reference: (waiter, awaited) => `${waiter} depends on ${awaited}`,
  'depends-on': (waiter, awaited) => `${waiter} is declared to depend on ${awaited}`,
  module: (_, awaited) => `a module that it needs waits for ${awaited}`,
  provider: (_, awaited) => `its provider is configured from ${awaited}`,
  check: () => 'a check block reads last',
  'action-trigger': (waiter, awaited) => `an action_trigger puts ${waiter} after ${awaited}`,
  'delete-before-create': () => 'the old object goes first',
  'create-before-delete': () => 'create_before_destroy keeps the old object until the new one exists',
  'dependents-deleted-first': (waiter, awaited) => `${awaited} depends on ${waiter}`,
  'old-dependency-gone': (waiter, awaited) => `${waiter} depends on ${awaited}, whose old object goes first`,
  'dying-dependent-gone': (waiter, awaited) => `the old ${awaited} depends on ${waiter}`,
  'outlives-users': (_, awaited) => `create_before_destroy keeps the old object until ${awaited} has moved on`,
  'outlives-dependencies': (_, awaited) => `create_before_destroy keeps the old object until ${awaited} is applied`,
  'decided-at-registration': (_, awaited) => `Pulumi decides on it only after ${awaited} is applied`,
  'condemned-chain': () => 'Pulumi destroys dependents one at a time, and their dependency last',
  'final-deletes': () => 'Pulumi destroys old objects after every create and update',
  'delete-waves': () => 'Pulumi destroys old objects in batches, dependents first',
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
