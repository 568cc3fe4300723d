/** The steps that fail, and for how long each leaves its mark. */
import {
  at,
  shownRun,
  stepsByInstance,
  type Analysis,
  type InstanceId,
  type Op,
  type Side,
} from '../../../src/core/api';
import type { Setback } from './scene';

export function setbacksOf(analysis: Analysis, side: Side, instance: InstanceId): Setback[] {
  const run = shownRun(analysis, side);
  const own = stepsByInstance(run.steps).get(instance) ?? [];
  const entries = run.recorded ? analysis.replays[side]?.entries : undefined;
  return own.flatMap((index) => {
    const { op, start, end, failed, superseded } = at(run.steps, index);
    if (!failed || start === null || end === null) return [];
    const later = superseded
      ? own.map((other) => at(run.steps, other).start ?? Infinity).filter((time) => time > end)
      : [];
    return {
      op: op as Op,
      start,
      end,
      until: Math.min(...later),
      tainted: entries?.[index]?.operation?.tainted === true,
    };
  });
}

/** A tainted object exists, so it interrupts an absence. */
export function withoutTainted(absence: { from: number; to: number | null }, setbacks: Setback[]): (typeof absence)[] {
  const last = absence.to ?? Infinity;
  const breaks = setbacks
    .filter(({ tainted, end }) => tainted && absence.from <= end && end < last)
    .sort((a, b) => a.end - b.end);
  return [absence.from, ...breaks.map(({ until }) => until)]
    .map((from, place) => ({ from, to: breaks[place]?.end ?? last }))
    .filter(({ from, to }) => from < to)
    .map(({ from, to }) => ({ from, to: to === Infinity ? null : to }));
}
