import {
  criticalPath,
  hasOwnDuration,
  orderedAround,
  shownRun,
  type Analysis,
  type Investigation,
  type Side,
  type StepIndex,
  type Uncertainty,
} from '../../src/core/api';
import { buildScene } from '../graph/scene/build-scene';
import { edgeGapsOf } from '../graph/scene/marks';
import { measureIn } from '../graph/scene/metrics';
import type { Scene, SceneRequest } from '../graph/scene/scene';
import { highlightOf, type Highlight, type HighlightRequest } from '../graph/scene/selection';
import { momentsOf, type Moments } from '../playback/pace';
import { timelineRows, type TimelineRow } from '../timeline/rows';
import type { WorkerState } from '../worker/state';
import { paneSummaryOf, type PaneSummary } from './pane-summary';

/** All that the stage draws for one analysis and one way of folding it. */
export interface Picture {
  scene: Scene;
  panes: PaneSummary[];
  rows: TimelineRow[];
  moments: Moments;
  /** Why edges may be missing. */
  edgeGaps: Omit<Uncertainty, 'instances'>[];
  /** Whether any step's duration is known. If none is, the times only put the steps in order. */
  timed: boolean;
  /** The finest time that the clock may tell, in seconds: some logs have only whole ones. */
  resolution: number;
  /** When each later attempt of a log begins. */
  retries: { attempt: number; start: number }[];
  /** Its marks of order and of possible differences are those of an earlier analysis, or none yet. */
  draft: boolean;
}

export type OrderAround = { side: Side; step: StepIndex; ordered: Set<StepIndex> };

const lastPictured = new WeakMap<Investigation, Analysis>();

/** The analysis without its slow parts. Those of the last picture stand in for them, so that no mark blinks. */
function draftOf({ investigation, analysis }: WorkerState): Analysis {
  const { guesses = [], divergences = [], uncertainties = [] } = lastPictured.get(investigation) ?? {};
  const others = analysis.sides.length > 1 ? divergences.filter(({ kind }) => kind !== 'outcome') : [];
  // Copying the analysis would work out all its lists.
  return Object.create(analysis, {
    guesses: { value: guesses },
    uncertainties: { value: uncertainties },
    divergences: { value: [...analysis.outcomes, ...others] },
  }) as Analysis;
}

export const stageQueries = {
  async picture(state: WorkerState, request: SceneRequest & { draft: boolean }): Promise<Picture> {
    const analysis = request.draft ? draftOf(state) : state.analysis;
    lastPictured.set(state.investigation, analysis);
    const scene = await buildScene(analysis, request, measureIn(request.fontFamily));
    const runs = analysis.sides.map((side) => shownRun(analysis, side));
    const steps = runs.flatMap((run) => run.steps).filter((step) => step.op !== 'join' && step.start !== null);
    const times = steps.flatMap(({ start, end }) => [start ?? 0, end ?? 0]);
    const resolution = steps.some(({ wholeSeconds }) => wholeSeconds) ? 1 : 0.1;
    return {
      scene,
      timed:
        times.some((time) => resolution < 1 || time >= 1) && steps.some((step) => hasOwnDuration(analysis.model, step)),
      resolution,
      retries: analysis.sides
        .flatMap((side) => (shownRun(analysis, side).recorded ? [analysis.replays[side]?.log?.retries ?? []] : []))
        .flatMap((retries) => retries.map(({ start }, place) => ({ attempt: place + 2, start }))),
      draft: request.draft,
      panes: analysis.sides.map((side) => paneSummaryOf(analysis, side)),
      rows: request.hazards ? [] : timelineRows(analysis, scene, request.unfolded),
      edgeGaps: edgeGapsOf(analysis).map(({ instances: _instances, ...gap }) => gap),
      moments: momentsOf([...times, ...runs.map((run) => run.duration).filter((duration) => duration > 0)]),
    };
  },

  highlights({ analysis }: WorkerState, request: HighlightRequest): Record<Side, Highlight | null> {
    return { opentofu: highlightOf(analysis, 'opentofu', request), pulumi: highlightOf(analysis, 'pulumi', request) };
  },

  criticalSteps({ analysis }: WorkerState, wanted: boolean): Record<Side, Set<StepIndex>> | null {
    const stepsOn = (side: Side): Set<StepIndex> => new Set(criticalPath(shownRun(analysis, side)));
    return wanted ? { opentofu: stepsOn('opentofu'), pulumi: stepsOn('pulumi') } : null;
  },

  orderAround({ analysis }: WorkerState, chosen: { side: Side; step: string } | null): OrderAround | null {
    if (!chosen) return null;
    const run = shownRun(analysis, chosen.side);
    const step = run.steps.findIndex(({ id }) => id === chosen.step);
    return step < 0 ? null : { side: chosen.side, step, ordered: orderedAround(run, step) };
  },
};
