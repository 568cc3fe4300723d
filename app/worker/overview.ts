import type { Experiment, Verdict } from '../../src/core/analysis/analysis';
import { SIDES, type Side } from '../../src/core/engines/run';
import type { FileNote, PlanSummary } from '../../src/core/model/model';
import { wholeExperiment } from './experiment';
import type { WorkerState } from './state';

/** The little that the page knows of an analysis without asking. */
export interface Overview {
  /** The plan's file name, or the first file's when there is no plan. */
  name: string;
  plan: PlanSummary | null;
  files: FileNote[];
  warnings: string[];
  verdict: Verdict;
  experiment: Experiment | null;
  sides: Side[];
  /** "OpenTofu", "Pulumi (HCL)". */
  labels: Record<Side, string>;
  /** The sides that have a log or a preview. */
  replayed: Side[];
  counts: { differences: number; findings: number; guesses: number };
}

export function overviewOf(state: WorkerState): Overview {
  const { analysis } = state;
  const { plan, files, warnings } = analysis.model;
  const used = files.filter((file) => !file.unused);
  return {
    name: (used.find((file) => /^plan\b/i.test(file.role)) ?? used[0])?.name ?? 'Investigation',
    plan,
    files,
    warnings,
    verdict: analysis.verdict,
    experiment: wholeExperiment(state),
    sides: analysis.sides,
    labels: { opentofu: analysis.runs.opentofu.label, pulumi: analysis.runs.pulumi.label },
    replayed: SIDES.filter((side) => analysis.replays[side]),
    counts: {
      differences: analysis.divergences.length,
      findings: analysis.findings.length,
      guesses: analysis.guesses.length,
    },
  };
}
