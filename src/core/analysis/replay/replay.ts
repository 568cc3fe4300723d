import { plural } from '../../base/words';
import { LIMITS_OF_LONE_EXPORT, limitsOfLog, limitsOfLonePreview } from '../../describe/replay/limits';
import { summaryOfComparison, summaryOfLog, summaryOfLonePreview } from '../../describe/replay/summary';
import type { Run, Side } from '../../engines/run';
import type { RunStatus } from '../../input/logs/log';
import type { Model } from '../../model/model';
import type { RecordedRun } from '../../model/recordings';
import type { Settings } from '../../model/settings';
import type { Prediction } from '../analysis';
import type { Finding } from '../findings/finding';
import { align } from './align';
import { contradictionsOf, type Contradiction } from './contradictions';
import {
  absencesOf,
  failuresOf,
  leftoversOf,
  neverStartedOf,
  type Absence,
  type Failure,
  type Leftover,
  type NeverStarted,
} from './damage';
import { comparePreview, type PreviewComparison } from './promises';
import { racesOf, type Race } from './races';
import { recordedRun } from './recorded-run';
import { inPlayableOrder, sketchRun } from './sketch';

/** What the files show of one engine, set against the prediction where there is one. Steps are those of `run`. */
export interface Replay {
  file: string;
  /** Recorded, unless there is only a preview or a stack export. */
  run: Run;
  summary: string;
  /** False for a log that fails or is cut off. */
  succeeded: boolean;
  /** Null when there is no log. */
  outcome: RunStatus | null;
  /** Time zero of the run, in milliseconds since 1970, where the log tells it. */
  startedAt: number | null;
  failures: Failure[];
  neverStarted: NeverStarted[];
  absences: Absence[];
  leftovers: Leftover[];
  contradictions: Contradiction[];
  races: Race[];
  preview: PreviewComparison | null;
  /** What the files cannot tell. */
  limits: string[];
}

function withoutLog(file: string, run: Run, summary: string, limits: string[]): Replay {
  const nothing = { failures: [], neverStarted: [], absences: [], leftovers: [], contradictions: [], races: [] };
  return { file, run, summary, succeeded: true, outcome: null, startedAt: null, ...nothing, preview: null, limits };
}

function replayLog(model: Model, side: Side, expected: Run, log: RecordedRun, findings: Finding[]): Replay {
  const entries = align(model, side, expected, log);
  const run = recordedRun(expected, entries, log);
  const leftovers = leftoversOf(model, side, run, log);
  const damage = { failures: failuresOf(run, log), neverStarted: neverStartedOf(entries), leftovers };
  const preview = side === 'pulumi' ? model.recordings.preview : undefined;
  return {
    file: log.file,
    run,
    summary: summaryOfLog(model, run, log, damage),
    succeeded: log.outcome === 'succeeded',
    outcome: log.outcome,
    startedAt: log.startedAt,
    ...damage,
    absences: absencesOf(run, entries, leftovers),
    contradictions: model.plan ? contradictionsOf(model, expected, run, entries, log) : [],
    races: racesOf(model, run, entries, findings),
    preview: preview ? comparePreview(model, preview, run) : null,
    limits: limitsOfLog(model, side, log),
  };
}

function replayWithPlan({ model, runs }: Prediction, side: Side, findings: Finding[]): Replay | null {
  const { [side]: log, preview } = model.recordings;
  if (log) return replayLog(model, side, runs[side], log, findings);
  if (side !== 'pulumi' || !preview) return null;
  const comparison = comparePreview(model, preview, runs.pulumi);
  return { ...withoutLog(preview.file, runs.pulumi, summaryOfComparison(comparison, false), []), preview: comparison };
}

function replayWithoutPlan(model: Model, side: Side): Replay | null {
  const log = model.recordings[side];
  const preview = side === 'pulumi' ? model.recordings.preview : undefined;
  const previewed = preview ? inPlayableOrder(model, preview) : [];
  if (log) {
    const intents = [...log.operations, ...(log.announced ?? []), ...previewed];
    return replayLog(model, side, sketchRun(model, side, log.tool ?? 'OpenTofu or Terraform', intents), log, []);
  }
  if (preview) {
    const run = sketchRun(model, side, `Pulumi ${preview.source}`, previewed);
    const failures = preview.errors.map(({ instance, text }) => ({ step: null, instance, error: text }));
    const replay = withoutLog(
      preview.file,
      run,
      summaryOfLonePreview(preview.source, run),
      limitsOfLonePreview(preview),
    );
    return { ...replay, failures };
  }
  if (side !== 'pulumi' || !model.pulumiState.exported) return null;
  const file = model.files.find(({ unused }) => unused === undefined)?.name ?? '';
  const summary = `The stack export holds ${plural(model.instances.length, 'resource')}, and no change.`;
  return withoutLog(file, sketchRun(model, side, 'Pulumi stack', []), summary, LIMITS_OF_LONE_EXPORT);
}

/** A log shows the real plan on the real engine. While the reader asks "what if", it is no answer; this says why. */
export function whyNotReplayed(settings: Settings, side: Side): string | null {
  if (settings.createFirst.length + settings.deleteFirst.length + settings.replace.length > 0) {
    return 'an experiment alters the plan';
  }
  if (settings.fail !== null || settings.unluckyOrder !== null) return 'a simulated mishap is being played';
  const proposed = settings.engine !== 'pulumi-hcl' && settings.engine !== 'pulumi-native';
  return side === 'pulumi' && proposed ? 'a proposed engine is chosen' : null;
}

/** The findings name the races that are worth reporting. */
export function replayRuns(prediction: Prediction, findings: Finding[] = []): Partial<Record<Side, Replay>> {
  const { model, settings } = prediction;
  const replayOf = (side: Side): Replay | null => {
    if (!model.plan) return replayWithoutPlan(model, side);
    return whyNotReplayed(settings, side) ? null : replayWithPlan(prediction, side, findings);
  };
  const [opentofu, pulumi] = [replayOf('opentofu'), replayOf('pulumi')];
  return { ...(opentofu && { opentofu }), ...(pulumi && { pulumi }) };
}
