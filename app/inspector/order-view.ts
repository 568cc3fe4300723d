import {
  absenceOf,
  at,
  attemptAt,
  decidingWait,
  explainStart,
  hasOwnDuration,
  overlapOf,
  shownRun,
  stepsByInstance,
  waitersOf,
  waitsOf,
  type Analysis,
  type Certainty,
  type InstanceId,
  type Run,
  type Side,
  type StepIndex,
  type StepWait,
} from '../../src/core/api';
import { setbacksOf, withoutTainted } from '../graph/scene/setbacks';
import { stepRefOf, type StepRef } from '../worker/resources';

/** A barrier makes a step wait for thousands; the first of them and a count say as much. */
const MOST_WAITS_SENT = 100;

export interface Waits {
  count: number;
  first: { step: StepRef; why: string; certainty: Certainty }[];
}

export interface StepView {
  step: StepRef;
  /** Its duration is known, and no mere default. */
  timed: boolean;
  /** Null unless the log is of several. */
  attempt: number | null;
  whyThen: string;
  waitsFor: Waits;
  awaitedBy: Waits;
}

export type Span = { from: number; to: number | null; timed: boolean } | null;

export interface OrderView {
  side: Side;
  label: string;
  recorded: boolean;
  absent: Span;
  bothExist: Span;
  steps: StepView[];
}

export function orderView(analysis: Analysis, side: Side, id: InstanceId): OrderView {
  const run = shownRun(analysis, side);
  const { apply, remove, createFirst } = at(run.decisions, id);
  const standing = (createFirst ? [apply, remove] : [remove, apply]).filter((index) => index !== null);
  const others = (stepsByInstance(run.steps).get(id) ?? []).filter((index) => at(run.steps, index).superseded);
  const startOf = (index: StepIndex): number => at(run.steps, index).start ?? run.duration;
  const indexes = others.length > 0 ? [...standing, ...others].sort((a, b) => startOf(a) - startOf(b)) : standing;
  const endedBy = (index: StepIndex | null, span: Omit<NonNullable<Span>, 'timed'> | null): Span =>
    span && { ...span, timed: index !== null && hasOwnDuration(analysis.model, at(run.steps, index)) };
  const absence = absenceOf(run, id);
  const [gap = null] = absence ? withoutTainted(absence, setbacksOf(analysis, side, id)) : [];
  return {
    side,
    label: run.label,
    recorded: run.recorded,
    absent: endedBy(apply, gap),
    bothExist: endedBy(remove, overlapOf(run, id)),
    steps: indexes.map((index) => stepView(analysis, side, run, index)),
  };
}

function stepView(analysis: Analysis, side: Side, run: Run, index: StepIndex): StepView {
  const refTo = (step: StepIndex): StepRef => stepRefOf(analysis.model, side, at(run.steps, step));
  const deciding = decidingWait(run, index)?.step;
  const summarised = (waits: StepWait[]): Waits => ({
    count: waits.length,
    first: waits.slice(0, MOST_WAITS_SENT).map(({ step, why, certainty }) => ({ step: refTo(step), why, certainty })),
  });
  const waits = waitsOf(run, index).toSorted((a, b) => Number(b.step === deciding) - Number(a.step === deciding));
  const { start } = at(run.steps, index);
  const log = run.recorded ? analysis.replays[side]?.log : null;
  return {
    step: refTo(index),
    attempt: log?.retries?.length && start !== null ? attemptAt(log, start) : null,
    timed: hasOwnDuration(analysis.model, at(run.steps, index)),
    whyThen: explainStart(analysis, run, index),
    waitsFor: summarised(waits),
    awaitedBy: summarised(waitersOf(run, index)),
  };
}
