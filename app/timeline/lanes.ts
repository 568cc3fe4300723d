import {
  at,
  groupBy,
  hasOwnDuration,
  isStronger,
  perObject,
  shownRun,
  stepName,
  stepsByInstance,
  type Analysis,
  type Certainty,
  type InstanceId,
  type Model,
  type Op,
  type Run,
  type Side,
  type Step,
  type StepIndex,
  type Wait,
} from '../../src/core/api';
import type { SceneNode, Spans } from '../graph/scene/scene';

export interface Span {
  start: number;
  /** Infinity for what never ends. */
  end: number;
}

/** One step, or in a folded row the steps of one kind that touch in time. */
export interface Bar extends Span, Pick<Step, 'wholeSeconds' | 'unfinished'> {
  op: Op;
  steps: StepIndex[];
  /** The step that selecting the bar selects. */
  step: string;
  /** The same in the reader's names. */
  name: string;
  instance: InstanceId;
  /** `unknown` is drawn with a default length, which no text quotes. */
  timing: Step['timing'] | 'unknown';
  /** What its place in the order rests on. */
  certainty: Certainty;
  failed: boolean;
  /** A later bar of its lane starts before it ends. */
  overlapped: boolean;
  /** How a recording went against the prediction here. */
  contradiction: string | null;
}

/** While the object is absent, both the old and the new one exist, or a tainted one does. */
export interface Period extends Span {
  kind: 'absent' | 'both' | 'tainted';
}

export interface Lane {
  side: Side;
  bars: Bar[];
  periods: Period[];
  losesData: boolean;
  vanishes: boolean;
  neverStarted: number;
  /** Its log stops short, so what came next is not known. */
  isCutOff: boolean;
  /** A contradiction that has no bar to mark: a step that was predicted and not made. */
  contradiction: string | null;
}

/** Closer than this share of the run, two bars of a folded row are drawn as one. */
const SMALLEST_GAP = 0.004;

export function laneOf(analysis: Analysis, side: Side, node: SceneNode): Lane {
  const run = shownRun(analysis, side);
  const contradictions = run.recorded ? (analysis.replays[side]?.contradictions ?? []) : [];
  const contradicted = new Map(contradictions.map(({ step, text }) => [step, text]));
  const gap = run.duration * SMALLEST_GAP;
  const steps = node.instances.flatMap((instance) =>
    (stepsByInstance(run.steps).get(instance) ?? []).flatMap((index) => {
      const step = at(run.steps, index);
      const { start, end, op } = step;
      return op === 'join' ? [] : { index, instance, op, step, start: start ?? Infinity, end: end ?? Infinity };
    }),
  );
  const started = steps.filter((step) => step.start < Infinity);

  const bars = [...groupBy(started, ({ op, step }) => `${op} ${step.failed} ${step.unfinished}`).values()]
    .flatMap((alike) => merge(alike, gap))
    .map(({ start, end, parts }): Bar => {
      const { index, op, step, instance } = parts.find((part) => contradicted.has(part.index)) ?? at(parts, 0);
      return {
        start,
        end,
        op,
        steps: parts.map((part) => part.index),
        step: step.id,
        name: stepName(step),
        wholeSeconds: step.wholeSeconds,
        instance,
        timing: timingOf(
          analysis.model,
          parts.map((part) => part.step),
        ),
        certainty: at(certaintiesOf(run), index),
        failed: step.failed,
        unfinished: step.unfinished,
        overlapped: false,
        contradiction: contradicted.get(index) ?? null,
      };
    });

  bars.sort((a, b) => a.start - b.start);
  for (const [index, bar] of bars.entries()) bar.overlapped = (bars[index + 1]?.start ?? Infinity) < bar.end;

  const unmade = contradictions.filter(({ step }) => step === null);
  const own = new Set<InstanceId | null>(unmade.length > 0 ? node.instances : []);
  const { absences, overlaps, failures, losesData, vanishes } = node.tracks[side];
  const taints = failures.flatMap(({ tainted, end, until }) => (tainted ? { start: end, end: until } : []));
  const periodsOf = (kind: Period['kind'], spans: Span[]): Period[] =>
    merge(spans, gap).map(({ start, end }) => ({ kind, start, end }));
  return {
    side,
    bars,
    periods: [
      ...periodsOf('absent', unpacked(absences)),
      ...periodsOf('both', unpacked(overlaps)),
      ...periodsOf('tainted', taints),
    ],
    losesData,
    vanishes,
    neverStarted: steps.length - started.length,
    isCutOff: Boolean(run.recorded) && analysis.replays[side]?.status === 'cut-off',
    contradiction: unmade.find(({ instance }) => own.has(instance))?.text ?? null,
  };
}

/** The longest of a bar's steps decides whether its length means anything. */
function timingOf(model: Model, steps: Step[]): Bar['timing'] {
  const lengthOf = ({ start, end }: Step): number => (end ?? 0) - (start ?? 0);
  const longest = steps.reduce((most, step) => (lengthOf(step) > lengthOf(most) ? step : most));
  if (!hasOwnDuration(model, longest)) return 'unknown';
  if (longest.timing === 'given') return 'given';
  return steps.every(({ timing }) => timing === 'measured') ? 'measured' : 'estimated';
}

/**
 * By step: the firmest of the waits that end last. A predicted step that starts later still was queued for a free
 * slot, and the order of that queue is chance.
 */
const certaintiesOf = perObject(({ steps, recorded }: Run): Certainty[] => {
  const certainties: Certainty[] = [];
  const firmnessOf = ({ on, certainty }: Wait): Certainty => {
    const behind = at(steps, on).op === 'join' ? (certainties[on] ?? certainty) : certainty;
    return isStronger(certainty, behind) ? behind : certainty;
  };
  for (const { waits, start } of steps) {
    let ready = 0;
    let firmest: Certainty = 'guaranteed';
    for (const wait of waits) {
      const end = at(steps, wait.on).end ?? 0;
      if (end > ready || (end === ready && isStronger(firmnessOf(wait), firmest))) firmest = firmnessOf(wait);
      ready = Math.max(ready, end);
    }
    certainties.push(!recorded && (start ?? 0) > ready ? 'chance' : firmest);
  }
  return certainties;
});

function unpacked(spans: Spans): Span[] {
  return Array.from({ length: spans.length / 2 }, (_, n) => ({ start: at(spans, 2 * n), end: at(spans, 2 * n + 1) }));
}

function merge<T extends Span>(spans: T[], gap: number): (Span & { parts: T[] })[] {
  const merged: (Span & { parts: T[] })[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end + gap) {
      last.end = Math.max(last.end, span.end);
      last.parts.push(span);
    } else {
      merged.push({ start: span.start, end: span.end, parts: [span] });
    }
  }
  return merged;
}
