import type { Analysis } from '../../src/core/analysis/analysis';
import { shownRun } from '../../src/core/analysis/analyze';
import { criticalPath, decidingWait } from '../../src/core/analysis/waits';
import type { Certainty, Op, Run, Side, StepIndex } from '../../src/core/engines/run';
import type { InstanceId } from '../../src/core/model/model';
import { at, groupBy, perObject } from '../../src/core/util/collections';
import type { SceneNode, Spans } from '../graph/scene/scene';

export interface Span {
  start: number;
  /** Infinity for what never ends. */
  end: number;
}

/** One step, or in a folded row the steps of one kind that touch in time. */
export interface Bar extends Span {
  op: Op;
  steps: StepIndex[];
  /** The step that selecting the bar selects. */
  step: string;
  instance: InstanceId;
  estimated: boolean;
  /** What its place in the order rests on. */
  certainty: Certainty;
  failed: boolean;
  critical: boolean;
  /** How a recording went against the prediction here. */
  contradiction: string | null;
}

export interface Lane {
  side: Side;
  bars: Bar[];
  absences: Span[];
  overlaps: Span[];
  neverStarted: number;
  /** A contradiction that has no bar to mark: a step that was predicted and not made. */
  contradiction: string | null;
}

/** Closer than this share of the run, two bars of a folded row are drawn as one. */
const SMALLEST_GAP = 0.004;

const criticalSteps = perObject((run: Run) => new Set(criticalPath(run)));

export function laneOf(analysis: Analysis, side: Side, node: SceneNode): Lane {
  const run = shownRun(analysis, side);
  const contradictions = run.recorded ? (analysis.replays[side]?.contradictions ?? []) : [];
  const contradicted = new Map(contradictions.map(({ step, text }) => [step, text]));
  const gap = run.duration * SMALLEST_GAP;
  const steps = node.instances
    .flatMap((instance) => {
      const { remove, apply } = at(run.fates, instance);
      return [remove, apply].flatMap((index) => (index === null ? [] : [{ ...at(run.steps, index), index, instance }]));
    })
    .map((step) => ({ ...step, start: step.start ?? Infinity, end: step.end ?? Infinity }));
  const started = steps.filter((step) => step.start < Infinity);

  const bars = [...groupBy(started, (step) => `${step.op} ${step.failed}`).values()]
    .flatMap((alike) => merge(alike, gap))
    .map(({ start, end, parts }): Bar => {
      const lead = parts.find(({ index }) => contradicted.has(index)) ?? at(parts, 0);
      return {
        start,
        end,
        op: lead.op as Op,
        steps: parts.map(({ index }) => index),
        step: lead.id,
        instance: lead.instance,
        estimated: parts.some(({ timing }) => timing === 'estimated'),
        certainty: certaintyOf(run, lead.index),
        failed: lead.failed,
        critical: parts.some(({ index }) => criticalSteps(run).has(index)),
        contradiction: contradicted.get(lead.index) ?? null,
      };
    });

  const unmade = contradictions.filter(({ step }) => step === null);
  const own = new Set<InstanceId | null>(unmade.length > 0 ? node.instances : []);
  return {
    side,
    bars: bars.sort((a, b) => a.start - b.start),
    absences: mergeSpans(node.tracks[side].absences, gap),
    overlaps: mergeSpans(node.tracks[side].overlaps, gap),
    neverStarted: steps.length - started.length,
    contradiction: unmade.find(({ instance }) => own.has(instance))?.text ?? null,
  };
}

/** A predicted step that starts later than its waits demand was queued for a free slot, and the queue's order is chance. */
function certaintyOf(run: Run, index: StepIndex): Certainty {
  const wait = decidingWait(run, index);
  const ready = wait ? at(run.steps, wait.step).end : 0;
  if (!run.recorded && (at(run.steps, index).start ?? 0) > (ready ?? 0)) return 'chance';
  return wait?.certainty ?? 'guaranteed';
}

function mergeSpans(spans: Spans, gap: number): Span[] {
  const pairs = Array.from({ length: spans.length / 2 }, (_, pair) => ({
    start: at(spans, 2 * pair),
    end: at(spans, 2 * pair + 1),
  }));
  return merge(pairs, gap).map(({ start, end }) => ({ start, end }));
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
