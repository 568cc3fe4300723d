import {
  absenceOf,
  at,
  decidingWait,
  explainStart,
  hasOwnDuration,
  overlapOf,
  shownRun,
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
  const indexes = (createFirst ? [apply, remove] : [remove, apply]).filter((index) => index !== null);
  const endedBy = (index: StepIndex | null, span: Omit<NonNullable<Span>, 'timed'> | null): Span =>
    span && { ...span, timed: index !== null && hasOwnDuration(analysis.model, at(run.steps, index)) };
  return {
    side,
    label: run.label,
    recorded: run.recorded,
    absent: endedBy(apply, absenceOf(run, id)),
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
  return {
    step: refTo(index),
    timed: hasOwnDuration(analysis.model, at(run.steps, index)),
    whyThen: explainStart(analysis, run, index),
    waitsFor: summarised(waits),
    awaitedBy: summarised(waitersOf(run, index)),
  };
}
