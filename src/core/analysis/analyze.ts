import { Assumptions } from '../engines/assumptions';
import { SIDES, type Run, type Side } from '../engines/run';
import type { Model } from '../model/model';
import { replayRuns } from './replay/replay';
import type { Settings } from '../model/settings';
import { at } from '../base/collections';
import type { Analysis, Prediction } from './analysis';
import { findOrders } from './divergences/orders';
import { findOutcomes } from './divergences/outcomes';
import { describeExperiment } from './experiment';
import { findAll } from './findings';
import { listGuesses } from './guesses';
import { predict } from './predict';
import { listUncertainties } from './uncertainties';
import { verdictOf } from './verdict';

/** Everything that the page and the command line show. The same model and settings always give the same answer. */
export function analyze(model: Model, settings: Settings): Analysis {
  const assumptions = new Assumptions(settings.guesses);
  const prediction = predict(model, settings, assumptions);
  if (!model.plan) return analyzeRecordings(prediction);

  const findings = findAll(prediction);
  const replays = replayRuns(prediction, findings);
  confirmByLogs(prediction, replays);
  const outcomes = findOutcomes(prediction, assumptions);
  const divergences = [
    ...outcomes.filter(({ kind }) => kind === 'outcome'),
    ...findOrders(prediction),
    ...outcomes.filter(({ kind }) => kind === 'possible'),
  ];
  const guesses = listGuesses(prediction, assumptions.asked, divergences);
  return {
    ...prediction,
    replays,
    verdict: verdictOf(prediction, divergences, assumptions.asked),
    divergences,
    guesses,
    uncertainties: listUncertainties(prediction, guesses),
    findings,
    experiment: describeExperiment(model, prediction),
  };
}

/** A guessed fate is a guess no longer once the log of a whole run shows it. */
function confirmByLogs({ runs }: Prediction, replays: Analysis['replays']): void {
  for (const side of SIDES) {
    const replay = replays[side];
    if (!replay?.run.recorded || !replay.succeeded) continue;
    runs[side].decisions.forEach((decision, id) => {
      if (decision.basis === 'assumed' && at(replay.run.decisions, id).action === decision.action)
        Object.assign(decision, { basis: 'observed', guesses: [] });
    });
  }
}

function analyzeRecordings(prediction: Prediction): Analysis {
  const replays = replayRuns(prediction);
  const sides = SIDES.filter((side) => replays[side]);
  const runOf = (side: Side): Run => replays[side]?.run ?? prediction.runs[side];
  return {
    ...prediction,
    sides,
    runs: { opentofu: runOf('opentofu'), pulumi: runOf('pulumi') },
    replays,
    verdict: { tone: 'recorded', basis: 'observed', sentence: sides.map((side) => replays[side]?.summary).join(' ') },
    divergences: [],
    guesses: [],
    uncertainties: [],
    findings: [],
    experiment: null,
  };
}

/** What a pane plays: the log, if there is one and the reader wants it, else the prediction. */
export function shownRun({ replays, runs, settings }: Analysis, side: Side): Run {
  return (settings.replay ? replays[side]?.run : undefined) ?? runs[side];
}
