import type { Consequences } from '../analysis/consequences';
import { SEVERITIES } from '../analysis/findings/finding';
import { FixFinder, type Trying } from '../analysis/fixes/trial';
import type { Prediction } from '../analysis/predict';
import { resultsOf, type Results } from '../analysis/results';
import { once, remember } from '../base/collections';
import type { Run } from '../engines/run';
import type { Model } from '../model/model';
import type { Settings, Side } from '../model/settings';
import { describeOrder, describeOutcome, type Divergence, type OutcomeDivergence } from './divergences';
import { describeExperiment, type Experiment } from './experiment';
import { describeFinding, type Finding } from './findings';
import { describeFix, type Fix } from './fixes';
import { describeGuess, type Guess } from './guesses';
import { describeHeadline, type Headline } from './headline';
import { describeUncertainty, type Uncertainty } from './limits';
import { describeReplay, type Replay } from './replay/replay';
import { describeVerdict, type Verdict } from './verdict';

/** The results with their sentences: all that the page and the reports show. Each list is made when it is first read. */
export interface Analysis extends Prediction {
  readonly replays: Partial<Record<Side, Replay>>;
  readonly headline: Headline;
  readonly consequences: Record<Side, Consequences>;
  expected: Results['expected'];
  readonly verdict: Verdict;
  /** Between OpenTofu and the chosen Pulumi profile: outcomes, then orders, then possible ones, each worst first. */
  readonly divergences: Divergence[];
  /** The first part of `divergences`, which is much quicker to find than the rest. */
  readonly outcomes: OutcomeDivergence[];
  readonly guesses: Guess[];
  readonly uncertainties: Uncertainty[];
  readonly findings: Finding[];
  readonly experiment: Experiment | null;
  /** For the finding or difference with this id. Each candidate is a further analysis, so ask only for those that are shown. */
  fixesFor(id: string): Fix[];
  /** The same, a candidate at a time. */
  tryFixesFor(id: string): Trying<Fix[]>;
}

/** What a pane plays: a log, if there is one and the reader wants it; else the prediction, with or without its failures. */
export function shownRun(analysis: Analysis, side: Side): Run {
  const { replays, runs, settings, model } = analysis;
  const replayed = settings.replay ? replays[side]?.run : undefined;
  if (replayed?.recorded || !model.plan || !settings.playFailures) return replayed ?? runs[side];
  const { run, from } = analysis.consequences[side];
  return from === 'prediction' ? run : analysis.expected(side).run;
}

export function worstFirst<Claim extends Pick<Divergence, 'severity'>>(claims: Claim[]): Claim[] {
  const rankOf = ({ severity }: Claim): number => (severity ? SEVERITIES.indexOf(severity) : SEVERITIES.length);
  return claims.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** The same model and settings always give the same answer. */
export function analyze(given: Model, settings: Settings): Analysis {
  return describeResults(given, resultsOf(given, settings));
}

export function describeResults(given: Model, results: Results): Analysis {
  const { model, settings, sides, runs, asked, possible } = results;
  const finder = new FixFinder(given, results);
  const fixes = new Map<string, Fix[]>();
  const fixesFor = (id: string): Fix[] =>
    remember(fixes, id, () => finder.for(id).map((fix) => describeFix(results, fix)));
  function* tryFixesFor(id: string): Trying<Fix[]> {
    // The finder remembers its trials.
    yield* finder.stepwise(id);
    return fixesFor(id);
  }
  const analysis: Analysis = withLazy(
    { model, settings, sides, runs, asked, fixesFor, tryFixesFor, expected: results.expected },
    {
      consequences: results.consequences,
      headline: (): Headline =>
        describeHeadline(
          results,
          () => analysis.verdict,
          () => analysis.findings,
        ),
      replays: () =>
        Object.fromEntries(
          Object.entries(results.replays).map(([side, replay]) => [side, describeReplay(model, replay)]),
        ),
      verdict: () => describeVerdict(results),
      outcomes: () => worstFirst(results.outcomes().map((outcome) => describeOutcome(results, outcome, asked))),
      divergences: (): Divergence[] => [
        ...analysis.outcomes,
        ...worstFirst(results.orders().map((order) => describeOrder(results, order))),
        ...possible().outcomes.map((outcome) => describeOutcome(results, outcome, possible().asked)),
      ],
      guesses: () => results.guesses().map((guess) => describeGuess(model, guess)),
      uncertainties: () => results.uncertainties().map((uncertainty) => describeUncertainty(results, uncertainty)),
      findings: () => results.findings().map((finding) => describeFinding(results, finding)),
      experiment() {
        const experiment = results.experiment();
        return experiment && describeExperiment(given, results, experiment);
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
