import {
  isQuiet,
  type Experiment,
  type FileNote,
  type Headline,
  type PlanSummary,
  type Side,
  type Verdict,
} from '../../src/core/api';
import { showsAudit } from '../audit/settings';
import { recordingOf } from '../replay/queries';
import { failureAccountOf, type FailureAccount } from '../shell/failure-account';
import type { WorkerState } from './state';

/** The little that the page knows of an analysis without asking. */
export interface Overview {
  /** The plan's file name, or the first file's when there is no plan. */
  name: string;
  plan: PlanSummary | null;
  files: FileNote[];
  warnings: string[];
  headline: Headline;
  /** How the engines compare, unless something worse is to be told. */
  tone: Verdict['tone'] | 'harm';
  /** It comes with the headline, so that the graphs are laid out once. */
  failures: FailureAccount;
  experiment: Experiment | null;
  /** Those that are shown. */
  sides: Side[];
  /** The files tell of both engines, so that either can be hidden. */
  hasBothEngines: boolean;
  /** "OpenTofu", "Pulumi (HCL)". */
  labels: Record<Side, string>;
  /** The Replay list has something to say: of a log or preview, even one not played just now, or of the missing plan. */
  hasReplayList: boolean;
  /** Guesses and differences of order take a while on this plan, so its graphs are drawn without waiting for them. */
  isLarge: boolean;
  /** The audit is shown in place of a change. */
  isAudit: boolean;
  /** A replacement or an edit of the audit is played. */
  isFromAudit: boolean;
  /** The plan creates and destroys nothing, so it says little about the stack. */
  isQuiet: boolean;
}

const MOST_ANALYSED_AT_ONCE = 500;

export function overviewOf(state: WorkerState): Overview {
  const { analysis } = state;
  const { plan, files, warnings, instances } = analysis.model;
  const isAudit = plan !== null && showsAudit(analysis.settings);
  const used = files.filter((file) => !file.unused);
  return {
    name: (used.find((file) => file.kind === 'plan') ?? used[0])?.name ?? 'Investigation',
    plan: analysis.settings.afterApply ? state.investigation.model.plan : plan,
    files,
    warnings,
    headline: analysis.headline,
    tone: analysis.headline.severity === 'high' ? 'harm' : analysis.verdict.tone,
    failures: failureAccountOf(analysis),
    experiment: analysis.experiment,
    sides: analysis.sides,
    hasBothEngines: plan !== null || Object.keys(analysis.replays).length > 1,
    labels: { opentofu: analysis.runs.opentofu.label, pulumi: analysis.runs.pulumi.label },
    hasReplayList: plan === null || analysis.sides.some((side) => recordingOf(analysis.model, side)),
    isLarge: instances.length > MOST_ANALYSED_AT_ONCE,
    isAudit,
    isFromAudit: plan !== null && analysis.settings.afterApply && !isAudit,
    isQuiet: isQuiet(analysis),
  };
}
