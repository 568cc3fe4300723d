import { at, once } from '../base/collections';
import { OBSERVED } from '../engines/confidence';
import type { Run } from '../engines/run';
import type { Model } from '../model/model';
import { SIDES, type Settings, type Side } from '../model/settings';
import {
  findOrders,
  findOutcomes,
  findPossibleOutcomes,
  type OrderResult,
  type OutcomeResult,
  type PossibleOutcomes,
} from './divergences';
import { experimentOf, type ExperimentResult } from './experiment';
import { findAll, type FindingResult } from './findings';
import { listGuesses, type GuessResult } from './guesses';
import { predict, type Prediction } from './predict';
import { replayRuns, type ReplayResult } from './replay/replay';
import { listUncertainties, type UncertaintyResult } from './uncertainties';
import { verdictOf, type VerdictResult } from './verdict';

/** All that follows from a prediction. Each part is worked out when it is first read. */
export interface Results extends Prediction {
  /** Logs set against the prediction. */
  replays: Partial<Record<Side, ReplayResult>>;
  /** Between OpenTofu and the chosen Pulumi profile. */
  outcomes: () => OutcomeResult[];
  orders: () => OrderResult[];
  possible: () => PossibleOutcomes;
  verdict: () => VerdictResult;
  /** The most harmful come first. */
  findings: () => FindingResult[];
  /** The ones that matter most come first. */
  guesses: () => GuessResult[];
  uncertainties: () => UncertaintyResult[];
  /** Null while this is the real plan. */
  experiment: () => ExperimentResult | null;
}

export function resultsOf(model: Model, settings: Settings): Results {
  const predicted = predict(model, settings);
  const replays = replayRuns(predicted);
  const runOf = (side: Side): Run =>
    model.plan ? confirmed(predicted.runs[side], replays[side]) : (replays[side]?.run ?? predicted.runs[side]);
  const ifPlanned = <Item>(list: () => Item[]): (() => Item[]) => once(() => (model.plan ? list() : []));
  const results: Results = {
    ...predicted,
    sides: SIDES.filter((side) => model.plan ?? replays[side]),
    runs: { opentofu: runOf('opentofu'), pulumi: runOf('pulumi') },
    replays,
    outcomes: ifPlanned(() => findOutcomes(results)),
    orders: ifPlanned(() => findOrders(results)),
    possible: once(() => findPossibleOutcomes(results, results.outcomes())),
    verdict: once(() => verdictOf(results)),
    findings: ifPlanned(() => findAll(predicted)),
    guesses: ifPlanned(() => listGuesses(results, results.outcomes(), results.possible())),
    uncertainties: ifPlanned(() => listUncertainties(results, results.guesses())),
    experiment: once(() => experimentOf(model, results)),
  };
  return results;
}

/** A guessed action is a guess no longer once the log of a whole run shows it. */
function confirmed(run: Run, replay: ReplayResult | undefined): Run {
  if (replay?.status !== 'succeeded') return run;
  const decisions = run.decisions.map((decision, id) =>
    decision.basis === 'assumed' && at(replay.run.decisions, id).action === decision.action
      ? { ...decision, ...OBSERVED }
      : decision,
  );
  return { ...run, decisions };
}

/** What a pane plays: the log, if there is one and the reader wants it, else the prediction. */
export function shownRun(
  { replays, runs, settings }: Prediction & { replays: Partial<Record<Side, { run: Run }>> },
  side: Side,
): Run {
  return (settings.replay ? replays[side]?.run : undefined) ?? runs[side];
}
