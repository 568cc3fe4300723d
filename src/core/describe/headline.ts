/** The worst consequence, and how the other engine fares. */
import type { Consequences, Harm } from '../analysis/consequences';
import type { HeadlineResult } from '../analysis/headline';
import type { Results } from '../analysis/results';
import { dataIn, traitsAt } from '../analysis/traits';
import { at, groupBy, unique } from '../base/collections';
import { plural } from '../base/words';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { downtimeOf, failedStepInWords, instancesOf } from './consequences';
import type { Finding } from './findings';
import { conditionOf } from './guesses';
import { subjectsInWords } from './nouns';
import type { Verdict } from './verdict';
import { byCount, engineName } from './wording';

export interface Headline extends Pick<HeadlineResult, 'severity' | 'basis' | 'guesses' | 'instances'> {
  sentence: string;
  /** Where the engines treat a resource differently, and the sentence has not said so. */
  difference: string | null;
  /** The id of the finding that says more. */
  finding: string | null;
}

export function describeHeadline(results: Results, verdict: () => Verdict, findings: () => Finding[]): Headline {
  const headline = results.headline();
  const { about, severity, instances, side } = headline;
  if (about === 'none') {
    const { sentence, basis, guesses, tone } = verdict();
    const rest = tone === 'outcome' || tone === 'recorded' ? [] : destructionInWords(results);
    return {
      sentence: [sentence, ...rest].join(' '),
      difference: null,
      finding: null,
      severity,
      instances,
      basis,
      guesses,
    };
  }
  const finding = findings().find(({ id, kind }) =>
    about === 'data' ? kind === 'data-loss' : id === headline.finding?.id,
  );
  const other = results.sides.find((one) => one !== side);
  const { lead, isShared } = LEADS[about](results, headline, finding);
  const sentences = [
    lead,
    ...(other && !isShared ? [otherEngine(results, headline, other)] : []),
    ...furtherHarm(results, headline),
  ];
  const told = new Set(about === 'data' && !isShared ? instances : []);
  const isTold = results.outcomes().every((outcome) => outcome.instances.every((id) => told.has(id)));
  const { basis, guesses } = headline;
  return {
    sentence: sentences.join(' '),
    difference: isTold ? null : verdict().sentence,
    finding: finding?.id ?? null,
    severity,
    instances,
    basis,
    guesses,
  };
}

type Lead = (
  results: Results,
  headline: HeadlineResult,
  finding: Finding | undefined,
) => { lead: string; isShared: boolean };

function faresAlike({ sides, consequences }: Results, keyOf: (consequences: Consequences) => unknown): boolean {
  return sides.length > 1 && unique(sides.map((side) => JSON.stringify(keyOf(consequences()[side])))).length === 1;
}

function sorted(harms: Harm[]): InstanceId[] {
  return instancesOf(harms).sort((a, b) => a - b);
}

function proviso({ model, asked }: Results, guesses: readonly string[]): string {
  const condition = conditionOf(model, asked, guesses);
  return condition ? `, if ${condition}` : '';
}

const LEADS: Record<Exclude<HeadlineResult['about'], 'none'>, Lead> = {
  data(results, { side, instances, guesses }) {
    const { model, runs, consequences } = results;
    const isShared = faresAlike(results, ({ dataLost, from }) => [sorted(dataLost), from]);
    const isPast = consequences()[side].from === 'log';
    const who = isShared ? 'Both engines' : engineName(runs[side]);
    const verb = isPast ? 'destroyed' : isShared ? 'destroy' : 'destroys';
    const [only] = instances.length === 1 ? instances : [];
    const data = only === undefined ? 'their data' : (dataIn(model, only)?.what ?? 'its data');
    return {
      lead: `${who} ${verb} ${subjectsInWords(model, instances)}, and with ${byCount(instances, 'it', 'them')} ${data}${proviso(results, guesses)}.`,
      isShared,
    };
  },
  blocked({ runs, consequences }, { side }, finding) {
    const why = {
      cycle: 'its steps wait for each other in a cycle',
      errored: 'planning failed, so it shows only part of the change',
      'prevent-destroy': finding?.title ?? 'prevent_destroy forbids it',
    }[consequences()[side].blocked ?? 'errored'];
    return { lead: `${engineName(runs[side])} cannot apply this plan: ${why}.`, isShared: false };
  },
  failure(results, { side, guesses }, finding) {
    const { model, runs, consequences } = results;
    const ending = consequences()[side];
    const isShared = faresAlike(results, (one) => [failedStepInWords(model, one), one.from]);
    const { destroyed } = ending.missing;
    const who = isShared ? 'On both engines the apply' : `${engineName(runs[side])}’s apply`;
    const verb = ending.from === 'log' ? 'failed' : 'would fail';
    const on =
      isShared && !faresAlike(results, (one) => one.missing.destroyed.toSorted())
        ? ` on ${engineName(runs[side])}`
        : '';
    const left = destroyed.length ? `, with ${mostFelt(model, destroyed)} already destroyed${on}` : '';
    const why = finding ? ` ${finding.title}.` : '';
    const where =
      finding && ending.from === 'prediction'
        ? destroyed.length
          ? ' halfway'
          : ''
        : ` while ${failedStepInWords(model, ending)}`;
    return { lead: `${who} ${verb}${where}${left}${proviso(results, guesses)}.${why}`, isShared };
  },
  missing(results, { side, instances, guesses }, finding) {
    const isShared = faresAlike(results, ({ missing }) => sorted(missing.vanished));
    const who = isShared
      ? 'Both engines report success, but end'
      : `${engineName(results.runs[side])} reports success, but ends`;
    return {
      lead: `${who} without ${subjectsInWords(results.model, instances)}${proviso(results, guesses)}.${finding ? ` ${finding.title}.` : ''}`,
      isShared,
    };
  },
  finding(results, { side, finding: found }, finding) {
    const isShared = found?.sides.length === results.sides.length;
    const mayFail = found?.effects?.some(({ kind }) => kind === 'fails');
    const where =
      results.sides.length === 1 ? '' : isShared ? ' on both engines' : ` on ${engineName(results.runs[side])}`;
    if (found?.kind !== 'outage')
      return {
        lead: mayFail ? `The apply may fail${where}. ${finding?.title}.` : `${finding?.title}${where}.`,
        isShared: true,
      };
    const serving = found.cases.flatMap(({ id, serves }) => (serves ? id : []));
    const length = downtimeOf(results.model, results.consequences()[side].run, serving);
    return {
      lead: `Expect ${length ? `${length} of ` : ''}downtime${where}: ${mostFelt(results.model, serving)} ${byCount(serving, 'is', 'are')} destroyed, then created.`,
      isShared: true,
    };
  },
};

/** Where there are too many kinds to name, the commonest that serves traffic stands first. */
function mostFelt(model: Model, ids: InstanceId[]): string {
  const byType = [...groupBy(ids, (id) => blockOf(model, id).type).values()];
  const weightOf = ([id = 0, ...rest]: InstanceId[]): number =>
    traitsAt(model, id).serves ? (traitsAt(model, id).seconds ? 1000 : 1) * (rest.length + 1) : 0;
  const [first = ids] = byType.sort((a, b) => weightOf(b) - weightOf(a));
  return byType.length > 3
    ? `${subjectsInWords(model, first)} and ${plural(ids.length - first.length, 'other resource')}`
    : subjectsInWords(model, ids);
}

function otherEngine(results: Results, { about, instances, finding }: HeadlineResult, side: Side): string {
  const { model, runs, consequences } = results;
  const ending = consequences()[side];
  const [name, isPast] = [engineName(runs[side]), ending.from === 'log'];
  const lost = instancesOf(ending.dataLost);
  if (ending.blocked) return `${name} cannot apply it.`;
  if (lost.length) {
    const isAmong = lost.every((id) => instances.includes(id));
    if (isAmong && lost.length === instances.length) return `${name} ${isPast ? 'did' : 'would do'} the same.`;
    return `${name} ${isPast ? 'lost' : 'loses'} ${isAmong ? 'only ' : ''}${subjectsInWords(model, lost)}.`;
  }
  if (ending.failures.length)
    return `${name} ${isPast ? 'failed' : 'would fail'} while ${failedStepInWords(model, ending)}.`;
  if (ending.missing.vanished.length)
    return `${name} ends without ${subjectsInWords(model, instancesOf(ending.missing.vanished))}.`;
  if (about === 'blocked') return `${name} may: what follows is its prediction.`;
  if (!isPast && finding?.effects?.some((effect) => effect.side === side)) return `On ${name} it is a race.`;
  if (about !== 'failure') {
    const guesses = unique(instances.flatMap((id) => at(ending.run.decisions, id).guesses));
    return `${name} ${isPast ? 'kept' : 'keeps'} ${byCount(instances, 'it', 'them')}${proviso(results, guesses)}.`;
  }
  const serving = [...model.instances.keys()].filter(
    (id) => at(ending.run.decisions, id).action === 'replace' && traitsAt(model, id).serves,
  );
  const length = downtimeOf(model, ending.run, serving);
  return `${name} ${isPast ? 'finished' : 'would finish'}${length ? `, with ${length} of downtime` : ''}.`;
}

/** Lost data must not hide that the apply also fails, or leaves something missing. */
function furtherHarm(results: Results, { about, side }: HeadlineResult): string[] {
  const { model, runs, sides, consequences } = results;
  if (about !== 'data') return [];
  const losing = sides.filter((one) => one === side || consequences()[one].dataLost.length > 0);
  const clauses = losing.flatMap((one) => {
    const ending = consequences()[one];
    if (ending.failures.length)
      return { one, words: `${ending.from === 'log' ? 'failed' : 'fails'} while ${failedStepInWords(model, ending)}` };
    const gone = instancesOf(ending.missing.vanished).filter((id) => !dataIn(model, id));
    return gone.length ? { one, words: `ends without ${subjectsInWords(model, gone)}` } : [];
  });
  return Array.from(
    groupBy(clauses, ({ words }) => words),
    ([words, alike]) =>
      `${alike.length === sides.length ? 'The' : `${engineName(runs[at(alike, 0).one])}’s`} apply also ${words}.`,
  );
}

/** Silence about a delete would read as an all-clear. */
function destructionInWords({ model, runs, sides }: Results): string[] {
  const destroyed = runs[at(sides, 0)].steps.flatMap(({ op, instance }) =>
    op === 'delete' && instance !== null && !traitsAt(model, instance).local ? instance : [],
  );
  if (destroyed.length === 0) return [];
  return [
    `Planwalk knows of no data in ${destroyed.length === 1 ? 'the one object that is' : `the ${plural(destroyed.length, 'object')} that are`} destroyed.`,
  ];
}
