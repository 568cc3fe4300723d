import {
  endingOf,
  isQuiet,
  termsOf,
  type Analysis,
  type Experiment,
  type FileNote,
  type Headline,
  type PlanSummary,
  type Side,
  type Verdict,
} from '../../src/core/api';
import { showsAudit } from '../audit/settings';
import { recordingOf } from '../replay/queries';
import { headlineGuessOf, mainCauseOf, type HeadlineGuess, type MainCause } from '../shell/queries';
import type { WorkerState } from './state';

/** The little that the page knows of an analysis without asking. */
export interface Overview {
  /** The file name of the plan or the preview, or else the first file's. */
  name: string;
  plan: PlanSummary | null;
  /** Pulumi's preview is the source, in place of a plan. */
  isPreview: boolean;
  /** What the reader's language calls a plan, among other things. */
  terms: ReturnType<typeof termsOf>;
  files: FileNote[];
  warnings: string[];
  headline: Headline;
  /** How the engines compare, unless something worse is to be told. */
  tone: Verdict['tone'] | 'harm';
  /** These come with the headline, so that the graphs are laid out once. A large plan's guess has to be asked for. */
  cause: MainCause | null;
  headlineGuess: HeadlineGuess | null;
  /** Both engines take the same actions, in different orders. */
  differsOnlyInOrder: boolean;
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

/** A large plan's orders are compared later, but where the same actions end differently, they must differ. */
function differsOnlyInOrder(analysis: Analysis, isLarge: boolean): boolean {
  const { sides, model, consequences } = analysis;
  if (sides.length < 2 || !model.plan || analysis.outcomes.length > 0) return false;
  const endsAlike = endingOf(consequences.opentofu).text === endingOf(consequences.pulumi).text;
  return isLarge ? !endsAlike : analysis.divergences.some(({ kind }) => kind === 'order');
}

export function overviewOf(state: WorkerState): Overview {
  const { analysis } = state;
  const { plan, files, warnings, instances } = analysis.model;
  const isAudit = plan !== null && showsAudit(analysis.settings);
  const isLarge = instances.length > MOST_ANALYSED_AT_ONCE;
  const used = files.filter((file) => !file.unused);
  const source = used.find(({ kind }) => kind === (plan?.program ? 'pulumi-preview' : 'plan'));
  return {
    name: (source ?? used[0])?.name ?? 'Investigation',
    isPreview: source?.kind === 'pulumi-preview',
    terms: termsOf(analysis.model),
    plan: analysis.settings.afterApply ? state.investigation.model.plan : plan,
    files,
    warnings,
    headline: analysis.headline,
    tone: analysis.headline.severity === 'high' ? 'harm' : analysis.verdict.tone,
    cause: mainCauseOf(analysis),
    headlineGuess: isLarge ? null : headlineGuessOf(analysis),
    differsOnlyInOrder: differsOnlyInOrder(analysis, isLarge),
    experiment: analysis.experiment,
    sides: analysis.sides,
    hasBothEngines: plan !== null || Object.keys(analysis.replays).length > 1,
    labels: { opentofu: analysis.runs.opentofu.label, pulumi: analysis.runs.pulumi.label },
    hasReplayList: plan === null || analysis.sides.some((side) => recordingOf(analysis.model, side)),
    isLarge,
    isAudit,
    isFromAudit: plan !== null && analysis.settings.afterApply && !isAudit,
    isQuiet: isQuiet(analysis),
  };
}
