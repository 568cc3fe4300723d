import { at, once, remember } from '../base/collections';
import { OBSERVED } from '../engines/confidence';
import type { Run } from '../engines/run';
import type { Model } from '../model/model';
import { SIDES, type Settings, type Side } from '../model/settings';
import { consequencesOn, type Consequences } from './consequences';
import {
  findOrders,
  findOutcomes,
  findPossibleOutcomes,
  type OrderResult,
  type OutcomeResult,
  type PossibleOutcomes,
} from './divergences';
import { experimentOf, withoutExperiments, type ExperimentResult } from './experiment';
import { findAll, findHazards, type FindingResult } from './findings';
import { listGuesses, type GuessResult } from './guesses';
import { headlineOf, type HeadlineResult } from './headline';
import { ownSides, predict, type Prediction } from './predict';
import { replayRuns, type ReplayResult } from './replay/replay';
import { createStage } from './stage';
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
  consequences: () => Record<Side, Consequences>;
  /** The same, whatever a log shows. */
  expected: (side: Side) => Consequences;
  headline: () => HeadlineResult;
  /** The most harmful come first. */
  findings: () => FindingResult[];
  /** The ones that matter most come first. */
  guesses: () => GuessResult[];
  uncertainties: () => UncertaintyResult[];
  /** Null while this is the real plan. */
  experiment: () => ExperimentResult | null;
}

const analysing = createStage<Results>();

/** An experiment is set against the real plan, and an undone flip returns to it, at no further cost. */
export function resultsOf(model: Model, settings: Settings): Results {
  return analysing(model, [JSON.stringify(settings)], () => newResults(model, settings));
}

function newResults(model: Model, settings: Settings): Results {
  const predicted = predict(model, settings);
  const replays = replayRuns(predicted);
  const runOf = (side: Side): Run =>
    model.plan ? confirmed(predicted.runs[side], replays[side]) : (replays[side]?.run ?? predicted.runs[side]);
  const ifPlanned = <Item>(list: () => Item[]): (() => Item[]) => once(() => (model.plan ? list() : []));
  const ifCompared = <Item>(list: () => Item[]): (() => Item[]) => ifPlanned(() => (settings.only ? [] : list()));
  const known = SIDES.filter((side) => model.plan ?? replays[side]);
  const prediction: Prediction = {
    ...predicted,
    sides: settings.only && known.includes(settings.only) ? [settings.only] : known,
    runs: { opentofu: runOf('opentofu'), pulumi: runOf('pulumi') },
  };
  const hazards = ifPlanned(() => findHazards(prediction));
  const expected = new Map<Side, Consequences>();
  const results: Results = {
    ...prediction,
    replays,
    outcomes: ifCompared(() => findOutcomes(results)),
    orders: ifCompared(() => findOrders(results)),
    possible: once(() => findPossibleOutcomes(results, results.outcomes())),
    verdict: once(() => verdictOf(results)),
    consequences: once(() => ({
      opentofu: consequencesOn(prediction, 'opentofu', hazards(), replays.opentofu),
      pulumi: consequencesOn(prediction, 'pulumi', hazards(), replays.pulumi),
    })),
    expected: (side) => remember(expected, side, () => consequencesOn(prediction, side, hazards())),
    findings: once(() => findAll(prediction, hazards(), results.consequences())),
    headline: once(() => headlineOf(ownSides(results), results.consequences(), results.findings())),
    guesses: ifPlanned(() => listGuesses(results, results.outcomes(), results.possible())),
    uncertainties: ifPlanned(() => listUncertainties(results, results.guesses())),
    experiment: once(() => experimentOf(results, () => resultsOf(model, withoutExperiments(settings)))),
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
