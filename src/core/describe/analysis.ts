import type { Prediction } from '../analysis/predict';
import { resultsOf } from '../analysis/results';
import { once } from '../base/collections';
import type { Model } from '../model/model';
import type { Settings, Side } from '../model/settings';
import { describeOrder, describeOutcome, type Divergence, type OutcomeDivergence } from './divergences';
import { describeExperiment, type Experiment } from './experiment';
import { describeFinding, type Finding } from './findings';
import { describeGuess, type Guess } from './guesses';
import { describeUncertainty, type Uncertainty } from './limits';
import { describeReplay, type Replay } from './replay/replay';
import { describeVerdict, type Verdict } from './verdict';

/** The results with their sentences: all that the page and the reports show. Each list is made when it is first read. */
export interface Analysis extends Prediction {
  readonly replays: Partial<Record<Side, Replay>>;
  readonly verdict: Verdict;
  /** Between OpenTofu and the chosen Pulumi profile: outcomes, then orders, then possible ones. */
  readonly divergences: Divergence[];
  /** The first part of `divergences`, which is much quicker to find than the rest. */
  readonly outcomes: OutcomeDivergence[];
  readonly guesses: Guess[];
  readonly uncertainties: Uncertainty[];
  readonly findings: Finding[];
  readonly experiment: Experiment | null;
}

/** The same model and settings always give the same answer. */
export function analyze(given: Model, settings: Settings): Analysis {
  const results = resultsOf(given, settings);
  const { model, sides, runs, asked, possible } = results;
  const analysis: Analysis = withLazy(
    { model, settings, sides, runs, asked },
    {
      replays: () =>
        Object.fromEntries(
          Object.entries(results.replays).map(([side, replay]) => [side, describeReplay(model, replay)]),
        ),
      verdict: () => describeVerdict(results),
      outcomes: () => results.outcomes().map((outcome) => describeOutcome(results, outcome, asked)),
      divergences: (): Divergence[] => [
        ...analysis.outcomes,
        ...results.orders().map((order) => describeOrder(results, order)),
        ...possible().outcomes.map((outcome) => describeOutcome(results, outcome, possible().asked)),
      ],
      guesses: () => results.guesses().map((guess) => describeGuess(model, guess)),
      uncertainties: () => results.uncertainties().map((uncertainty) => describeUncertainty(results, uncertainty)),
      findings: () => results.findings().map((finding) => describeFinding(results, finding)),
      experiment() {
        const experiment = results.experiment();
        return experiment && describeExperiment(results, experiment);
      },
    },
  );
  return analysis;
}

function withLazy<Base extends object, Lazy>(
  base: Base,
  parts: { [Name in keyof Lazy]: () => Lazy[Name] },
): Base & Lazy {
  for (const name in parts) Object.defineProperty(base, name, { get: once(parts[name]), enumerable: true });
  return base as Base & Lazy;
}
