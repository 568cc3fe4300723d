/** Turns an aligned log into a run that the page can play. */
import { at } from '../../base/collections';
import type { Action, Decision } from '../../engines/decision';
import { stepsByInstance, type Run, type ScheduledDecision, type Step, type StepIndex } from '../../engines/run';
import type { RecordedRun } from '../../model/recordings';
import { gateBehind, type Entry } from './align';
import { binds } from '../order';

function stepOf(entries: Entry[], earlier: Step[], { step, status, operation }: Entry, log: RecordedRun): Step {
  if (operation) {
    const { op, instance, start, end, startTurn } = operation;
    // A wait that the run did not keep is reported, and is no part of what happened.
    const waits = step.waits.filter(({ on }) => (gateBehind(entries, on, 'inferred')?.turn ?? -1) < startTurn);
    const timing = log.clock === 'order' ? 'estimated' : 'measured';
    const attemptEnd = log.retries?.find((retry) => retry.start > start)?.start ?? log.duration;
    const ending = end === null ? { end: attemptEnd, unfinished: true as const } : { end };
    return {
      id: step.id,
      title: step.title,
      op,
      instance,
      waits,
      start,
      ...ending,
      failed: operation.failed === true,
      ...((operation.tookEffect || operation.tainted) && { tookEffect: true }),
      ...(operation.attempt && { superseded: true }),
      timing: operation.endEstimated ? 'estimated' : timing,
      ...(log.clock !== 'exact' && { wholeSeconds: true }),
    };
  }
  const unmeasured = { failed: false, timing: 'estimated' } as const;
  if (status === 'pending') return { ...step, start: null, end: null, ...unmeasured };
  const waits = step.waits.filter((wait) => binds(wait) && at(earlier, wait.on).end !== null);
  const time = waits.reduce((last, { on }) => Math.max(last, at(earlier, on).end ?? 0), 0);
  const skipped = status === 'skipped' && { id: `skipped ${step.id}`, op: 'join' as const, instance: null };
  return { ...step, ...skipped, waits, start: time, end: time, ...unmeasured };
}

function actionOf(apply: Step | undefined, remove: Step | undefined): Action {
  if (apply?.op === 'create' && remove) return 'replace';
  const op = (apply ?? remove)?.op;
  return op === undefined || op === 'join' ? 'none' : op;
}

/** What the steps on one instance amount to. Where that is what was expected, the expected reasons stand. */
export function decisionFrom(steps: Step[], own: StepIndex[], expected: Decision | undefined): ScheduledDecision {
  const isRemoval = (index: StepIndex): boolean => ['delete', 'forget'].includes(at(steps, index).op);
  const apply = own.find((index) => !isRemoval(index)) ?? null;
  const remove = own.find(isRemoval) ?? null;
  const [applying, removing] = [steps[apply ?? -1], steps[remove ?? -1]];
  const action = actionOf(applying, removing);
  const [created, removed] = [applying?.start ?? Infinity, removing?.start ?? Infinity];
  const ordered = action === 'replace' && created !== removed;
  const createFirst = ordered ? created < removed : action === expected?.action && expected.createFirst;
  const reasons = action === expected?.action ? expected.reasons : [];
  return { action, createFirst, reasons, apply, remove, basis: 'observed', guesses: [] };
}

export function recordedRun(predicted: Run, entries: Entry[], log: RecordedRun): Run {
  const steps: Step[] = [];
  for (const entry of entries) steps.push(stepOf(entries, steps, entry, log));
  const byInstance = stepsByInstance(steps);
  const kept = new Set(log.kept);
  const decisions = predicted.decisions.map((expected, instance): ScheduledDecision => {
    const own = (byInstance.get(instance) ?? []).filter((index) => !at(steps, index).superseded);
    const decision = decisionFrom(steps, own, expected);
    // The log is no witness to what it never got to.
    const witnessed = log.status === 'succeeded' || kept.has(instance) || own.some((i) => at(entries, i).operation);
    return witnessed || decision.action !== expected.action
      ? decision
      : { ...decision, basis: expected.basis, guesses: expected.guesses };
  });
  return { ...predicted, recorded: true, steps, decisions, cycle: null, duration: log.duration, caveats: [] };
}
