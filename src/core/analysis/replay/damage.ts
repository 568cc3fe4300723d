/** What a run cost: the failures, what they held up, and what was absent or left behind. */
import { at, groupBy } from '../../base/collections';
import { stepsOf, tookEffect, type Run, type StepIndex } from '../../engines/run';
import { survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { RecordedRun } from '../../model/recordings';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Span } from '../lifetime';
import type { Entry } from './align';
import { boundTo } from '../order';

export interface Failure {
  /** Null for an error that belongs to no step. */
  step: StepIndex | null;
  instance: InstanceId | null;
  /** Masked. Empty when the log has none, or the values were dropped. */
  error: string;
}

export interface NeverStarted {
  step: StepIndex;
  /** The failed or unfinished step behind it. Null when it waited for no such step. */
  blocker: StepIndex | null;
  /** The step that it waited for itself, when that is another that never started. */
  through: StepIndex | null;
}

/** From the start of the delete to the end of the create. */
export interface Absence extends Span {
  instance: InstanceId;
}

export interface Leftover {
  instance: InstanceId;
  /** `doubled`: the old object stays beside the new. `deposed`: one from an earlier apply is still there. */
  state: 'missing' | 'doubled' | 'deposed' | 'tainted';
}

/** Counted from 1. */
export function attemptAt({ retries = [] }: RecordedRun, seconds: number): number {
  return retries.filter(({ start }) => start <= seconds).length + 1;
}

export function failuresOf(run: Run, log: RecordedRun): Failure[] {
  const errors = groupBy(log.errors, ({ instance, attempt = 1 }) => `${instance} ${attempt}`);
  const failed = [...run.steps.keys()].filter((index) => at(run.steps, index).failed);
  failed.sort((a, b) => (at(run.steps, a).end ?? 0) - (at(run.steps, b).end ?? 0));
  const failures = failed.map((step): Failure => {
    const { instance, start } = at(run.steps, step);
    const key = `${instance} ${attemptAt(log, start ?? 0)}`;
    const texts = (errors.get(key) ?? []).map(({ text }) => text);
    errors.delete(key);
    return { step, instance, error: texts.join('\n').trim() };
  });
  return [
    ...failures,
    ...[...errors.values()].flat().map(({ instance, text }) => ({ step: null, instance, error: text })),
  ];
}

export function neverStartedOf(entries: Entry[]): NeverStarted[] {
  const blockers: (StepIndex | null)[] = [];
  const found: NeverStarted[] = [];
  for (const [index, { step, status, operation, gates }] of entries.entries()) {
    const stuck = operation && (operation.failed || operation.end === null);
    const firm = boundTo(step.waits).filter((on) => blockers[on] != null);
    const inherited = operation || firm.length === 0 ? null : (blockers[at(firm, 0)] ?? null);
    blockers.push(stuck ? index : inherited);
    if (status !== 'pending' || step.op === 'join') continue;
    const nearest = gates.inferred?.turn === Infinity ? gates.inferred.step : null;
    const direct = nearest !== null && blockers[nearest] === nearest;
    const through = !direct && nearest !== null && blockers[nearest] === inherited ? nearest : null;
    found.push({ step: index, blocker: direct ? nearest : inherited, through });
  }
  return found;
}

export function leftoversOf(model: Model, side: Side, run: Run, log: RecordedRun): Leftover[] {
  if (log.status === 'succeeded') return [];
  const tainted = new Set(
    log.operations.flatMap(({ instance, attempt, ...one }) => (one.tainted && !attempt ? instance : [])),
  );
  const leftovers = model.instances.flatMap(({ existed, deposed }, instance) => {
    const { apply, remove } = stepsOf(run, instance);
    const exists = apply?.op === 'create' && tookEffect(apply);
    const wanted = apply !== undefined || (model.plan !== null && survives(model, instance));
    const hadOld = remove ? remove.op === 'delete' : side === 'pulumi' && model.plan !== null && existed;
    const states: Leftover['state'][] = [];
    if (wanted && tookEffect(remove) && !exists) states.push('missing');
    if (exists && hadOld && !tookEffect(remove)) states.push('doubled');
    if (deposed !== undefined && remove && !tookEffect(remove)) states.push('deposed');
    if (tainted.has(instance)) states.push('tainted');
    return states.map((state) => ({ instance, state }));
  });
  return leftovers.sort((a, b) => Number(b.state === 'missing') - Number(a.state === 'missing'));
}

/** The longest come first. */
export function absencesOf(run: Run, entries: Entry[], leftovers: Leftover[]): Absence[] {
  const missing = new Set(leftovers.filter(({ state }) => state === 'missing').map(({ instance }) => instance));
  const absences = run.decisions.flatMap(({ action, createFirst, remove }, instance): Absence[] => {
    const from = remove === null ? undefined : at(entries, remove).operation?.start;
    if (from === undefined) return [];
    if (missing.has(instance)) return [{ instance, from, to: null }];
    const to = stepsOf(run, instance).apply?.end ?? null;
    return action === 'replace' && !createFirst && to !== null ? [{ instance, from, to }] : [];
  });
  const lengthOf = ({ from, to }: Absence): number => (to ?? 2 * run.duration + 1) - from;
  return absences.sort((a, b) => lengthOf(b) - lengthOf(a));
}
