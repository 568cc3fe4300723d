import {
  SIDES,
  type Analysis,
  type Experiment,
  type FileNote,
  type PlanSummary,
  type Side,
  type Verdict,
} from '../../src/core/api';
import type { WorkerState } from './state';

/** The little that the page knows of an analysis without asking. */
export interface Overview {
  /** The plan's file name, or the first file's when there is no plan. */
  name: string;
  plan: PlanSummary | null;
  files: FileNote[];
  warnings: string[];
  verdict: Verdict;
  /** Says so if a log that is being played ends badly, which matters more than the verdict on the plan. */
  loggedFailure: string | null;
  experiment: Experiment | null;
  sides: Side[];
  /** "OpenTofu", "Pulumi (HCL)". */
  labels: Record<Side, string>;
  /** The Replay list has something to say: of a log or preview, even one not played just now, or of the missing plan. */
  hasReplayList: boolean;
  /** Findings and differences of order take a while on this plan, so its graphs are drawn without waiting for them. */
  isLarge: boolean;
}

const MOST_ANALYSED_AT_ONCE = 500;

export function overviewOf(state: WorkerState): Overview {
  const { analysis } = state;
  const { plan, files, warnings, instances } = analysis.model;
  const used = files.filter((file) => !file.unused);
  return {
    name: (used.find((file) => file.kind === 'plan') ?? used[0])?.name ?? 'Investigation',
    plan,
    files,
    warnings,
    verdict: analysis.verdict,
    loggedFailure: loggedFailureOf(analysis),
    experiment: analysis.experiment,
    sides: analysis.sides,
    labels: { opentofu: analysis.runs.opentofu.label, pulumi: analysis.runs.pulumi.label },
    hasReplayList: plan === null || Object.values(analysis.model.recordings).some(Boolean),
    isLarge: instances.length > MOST_ANALYSED_AT_ONCE,
  };
}

function loggedFailureOf({ replays, runs, settings, verdict }: Analysis): string | null {
  if (!settings.replay || verdict.tone === 'recorded') return null;
  const endings = SIDES.flatMap((side) => {
    const replay = replays[side];
    if (!replay || replay.succeeded) return [];
    const { label } = runs[side];
    return replay.status === 'cut-off' ? `The log of ${label} stops short.` : `The ${label} run failed.`;
  });
  if (SIDES.every((side) => replays[side]?.status === 'failed')) return 'Both runs failed.';
  return endings.join(' ') || null;
}
