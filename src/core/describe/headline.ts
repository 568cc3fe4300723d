/** The worst consequence, and how the other engine fares. */
import type { Consequences, Harm } from '../analysis/consequences';
import { weakest } from '../analysis/findings/finding';
import type { HeadlineResult } from '../analysis/headline';
import { altersPlan, ownSides } from '../analysis/predict';
import type { Results } from '../analysis/results';
import { dataIn, traitsAt } from '../analysis/traits';
import { at, groupBy, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import { SIDES, type Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { downtimeOf, failedStepInWords, instancesOf } from './consequences';
import type { Finding } from './findings';
import { proviso } from './guesses';
import { subjectPhrases, subjectsInWords } from './nouns';
import { unlikelyInWords } from './preview';
import { summaryOfReplay } from './replay/summary';
import type { Verdict } from './verdict';
import { byCount, DOES, engineName } from './wording';

export interface Headline extends Pick<HeadlineResult, 'severity' | 'basis' | 'guesses' | 'instances'> {
  sentence: string;
  /** Where the engines treat a resource differently, and the sentence has not said so. */
  difference: string | null;
  /** The id of the finding that says more. */
  finding: string | null;
}

export function headlineText({ sentence, difference }: Headline): string {
  return difference ? `${sentence} ${difference}` : sentence;
}

export function describeHeadline(results: Results, verdict: () => Verdict, findings: () => Finding[]): Headline {
  const headline = results.headline();
  const { about, severity, instances, side } = headline;
  if (about === 'none') {
    if (results.model.plan?.program && side === 'pulumi') return quietProgram(results, verdict);
    const { sentence, basis, guesses, tone } = verdict();
    const rest =
      tone === 'recorded' ? [] : [...(tone === 'outcome' ? [] : destructionInWords(results)), ...endsOfLogs(results)];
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
  const own = { ...results, sides: ownSides(results) };
  const other = own.sides.find((one) => one !== side);
  const { lead, isShared } = LEADS[about](own, headline, finding);
  const harms = own.sides.map((one) => harmInWords(results.model, results.consequences()[one]));
  const isHarmShared = about === 'data' && new Set(harms).size === 1;
  const sentences = [
    lead,
    ...(about === 'failure' ? endsOfLogs(results) : []),
    ...(other && !isShared ? [otherEngine(results, headline, other, !isHarmShared)] : []),
    ...(about === 'data' ? furtherHarm(results, isShared || isHarmShared ? own.sides : [side]) : []),
    ...(about === 'failure' ? [] : endsOfLogs(results)),
    ...unlikelyInWords(results),
  ];
  const isKept = other && about === 'missing' && !isShared && keepsAll(results, other, instances);
  const told = new Set(isKept ? instances : about === 'data' && other ? lostOnOneSide(results) : []);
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

/** A reader of Pulumi's files wants to hear what `up` does, and only then how OpenTofu compares. */
function quietProgram(results: Results, verdict: () => Verdict): Headline {
  const { model, runs, replays, outcomes } = results;
  const acting = groupBy(runs.pulumi.decisions.keys(), (id) => at(runs.pulumi.decisions, id).action);
  const clauses = (['replace', 'delete', 'create', 'update'] as const).flatMap((action) =>
    acting.has(action) ? `${DOES[action]} ${subjectsInWords(model, acting.get(action) ?? [])}` : [],
  );
  const actions = clauses.join('; ');
  const isExport = !model.recordings.preview && !model.recordings.pulumi && !altersPlan(results.settings);
  const lead = replays.pulumi?.log
    ? summaryOfReplay(model, replays.pulumi)
    : isExport
      ? `The stack export holds ${plural(model.instances.length, 'resource')}${actions ? `. To finish an earlier run, Pulumi ${actions}` : ', and no change'}.`
      : `Pulumi ${actions || 'changes no resource'}.`;
  const rest = [...destructionInWords({ ...results, sides: ['pulumi'] }), ...unlikelyInWords(results)];
  const { basis } = weakest(runs.pulumi.decisions);
  const { severity } = results.headline();
  const difference = outcomes().length > 0 ? verdict().sentence : null;
  return {
    sentence: [lead, ...rest].join(' '),
    difference,
    finding: null,
    severity,
    instances: [],
    basis,
    guesses: [],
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

function lostOnOneSide({ consequences }: Results): InstanceId[] {
  const losses = SIDES.flatMap((side) => instancesOf(consequences()[side].dataLost));
  return [...groupBy(losses, (id) => id)].flatMap(([id, times]) => (times.length === 1 ? id : []));
}

function lossInWords(model: Model, ids: InstanceId[]): string {
  const [only] = ids.length === 1 ? ids : [];
  const data = only === undefined ? 'their data' : (dataIn(model, only)?.what ?? 'its data');
  const subjects = subjectPhrases(model, ids);
  return `${listInWords(subjects)}${subjects.length > 1 ? ', with' : ' and'} ${data}`;
}

const LEADS: Record<Exclude<HeadlineResult['about'], 'none'>, Lead> = {
  data(results, { side, instances, guesses }) {
    const { model, runs, sides, consequences } = results;
    const isPast = consequences()[side].from === 'log';
    const destroys = isPast ? 'destroyed' : 'destroys';
    const partial = new Set(lostOnOneSide(results));
    const shared = faresAlike(results, ({ from }) => from) ? instances.filter((id) => !partial.has(id)) : [];
    if (shared.length === 0)
      return {
        lead: `${engineName(runs[side])} ${destroys} ${lossInWords(model, instances)}${proviso(results, guesses)}.`,
        isShared: false,
      };
    const further = sides.flatMap((one) => {
      const own = instancesOf(consequences()[one].dataLost).filter((id) => partial.has(id));
      return own.length ? ` ${engineName(runs[one])} also ${destroys} ${subjectsInWords(model, own)}.` : [];
    });
    const condition = proviso(results, guesses);
    const isOnlyPulumis = condition && consequences().opentofu.dataLost.every((harm) => !harm.guesses.length);
    const ending = isOnlyPulumis ? `. Pulumi does so only ${condition.slice(', '.length)}` : condition;
    return {
      lead: `Both engines ${isPast ? 'destroyed' : 'destroy'} ${lossInWords(model, shared)}${ending}.${further.join('')}`,
      isShared: true,
    };
  },
  blocked({ runs, consequences }, { side }, finding) {
    const why = {
      cycle: 'its steps wait for each other in a cycle',
      errored: `${side === 'pulumi' ? 'the preview' : 'planning'} failed, so it shows only part of the change`,
      'prevent-destroy': finding?.title ?? 'prevent_destroy forbids it',
    }[consequences()[side].blocked ?? 'errored'];
    const isPartial = consequences()[side].blocked === 'errored';
    return {
      lead: `${engineName(runs[side])} cannot apply this${side === 'pulumi' ? '' : ' plan'}: ${why}.`,
      isShared: isPartial,
    };
  },
  failure(results, { side, guesses }, finding) {
    const { model, runs, consequences } = results;
    const ending = consequences()[side];
    const isShared = faresAlike(results, (one) => [failedStepInWords(model, one), one.from, one.doubt === 'error']);
    const { destroyed } = ending.missing;
    const who = isShared ? 'On both engines the apply' : `${engineName(runs[side])}’s apply`;
    const verb = ending.from === 'log' ? 'failed' : 'would fail';
    const leftOn = (one: Side): string => mostFelt(model, consequences()[one].missing.destroyed);
    const leaving = isShared ? results.sides.filter((one) => consequences()[one].missing.destroyed.length) : [side];
    const isAlike = !isShared || faresAlike(results, (one) => one.missing.destroyed.toSorted());
    const [first = '', second] = leaving.map((one) => (isAlike ? '' : ` on ${engineName(runs[one])}`));
    const isHalfway = isShared ? leaving.length > 0 : destroyed.length > 0;
    const left = isHalfway
      ? `, with ${leftOn(at(leaving, 0))} already destroyed${first}${second ? ` and ${leftOn(at(leaving, 1))}${second}` : ''}`
      : '';
    const why = finding ? ` ${finding.title}.` : '';
    const where =
      finding && ending.from === 'prediction' ? (isHalfway ? ' halfway' : '') : ` ${failedStepInWords(model, ending)}`;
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
    if (found?.kind !== 'outage') {
      const opening = mayFail ? `The apply may fail${where}. ` : where && !isShared ? `Only${where}: ` : '';
      return { lead: `${opening}${finding?.title}.`, isShared: true };
    }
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

function keepsAll({ runs }: Results, side: Side, ids: InstanceId[]): boolean {
  return ids.every(
    (id) => at(runs[side].decisions, id).action === 'none' || at(runs[side].decisions, id).action === 'update',
  );
}

function otherEngine(
  results: Results,
  { about, instances, finding }: HeadlineResult,
  side: Side,
  tellsHarm: boolean,
): string {
  const { model, runs, consequences } = results;
  const ending = consequences()[side];
  const [name, isPast] = [engineName(runs[side]), ending.from === 'log'];
  const lost = instancesOf(ending.dataLost);
  if (ending.blocked) return `${name} cannot apply it.`;
  const harm = tellsHarm && harmInWords(model, ending);
  if (lost.length) {
    const isSame = lost.length === instances.length && lost.every((id) => instances.includes(id));
    const loss = isSame
      ? `${isPast ? 'did' : 'would do'} the same`
      : `${isPast ? 'lost' : 'loses'} ${subjectsInWords(model, lost)}`;
    return `${name} ${loss}${harm ? `, and ${harm}` : ''}.`;
  }
  if ((about === 'data' || about === 'missing') && keepsAll(results, side, instances)) {
    const guesses = unique(instances.flatMap((id) => at(ending.run.decisions, id).guesses));
    const keeps = `${name} ${isPast ? 'kept' : 'keeps'} ${byCount(instances, 'it', 'them')}`;
    return `${keeps}${proviso(results, guesses)}${harm ? `, but ${harm}` : ''}.`;
  }
  if (harm) return `${name} ${harm}.`;
  if (about === 'failure' && !finding && !isPast) return `${name} may meet the same error.`;
  if (about === 'blocked') return `${name} is not stopped by that.`;
  if (!isPast && finding?.effects?.some((effect) => effect.side === side)) return `On ${name} it is a race.`;
  if (about === 'data') return `${name} ${isPast ? 'lost' : 'loses'} no data.`;
  if (about === 'missing')
    return `${name} ${isPast ? 'ended' : 'ends'} with ${byCount(instances, 'it', 'them')} in place.`;
  const serving = [...model.instances.keys()].filter(
    (id) => at(ending.run.decisions, id).action === 'replace' && traitsAt(model, id).serves,
  );
  const length = downtimeOf(model, ending.run, serving);
  return `${name} ${isPast ? 'finished' : 'would finish'}${length ? `, with ${length} of downtime` : ''}.`;
}

/** A failure, or else what is silently missing; lost data apart. The headline's basis is the lead's, so a guess says so here. */
function harmInWords(model: Model, ending: Consequences, adverb = ''): string | null {
  const isPast = ending.from === 'log';
  const how = (harms: Harm[]): string => (weakest(harms).basis === 'assumed' ? `probably ${adverb}` : adverb);
  if (ending.failures.length || ending.doubt === 'error') {
    const fails = isPast ? `${adverb}failed` : `would ${how(ending.failures.slice(0, 1))}fail`;
    return `${fails} ${failedStepInWords(model, ending)}`;
  }
  const gone = ending.missing.vanished.filter(({ instance }) => !dataIn(model, instance));
  if (gone.length === 0) return null;
  return `${how(gone)}${isPast ? 'ended' : 'ends'} without ${subjectsInWords(model, instancesOf(gone))}`;
}

/** Lost data must not hide that the apply also fails, or leaves something missing. */
function furtherHarm({ model, runs, consequences }: Results, sides: Side[]): string[] {
  const told = [...groupBy(sides, (side) => harmInWords(model, consequences()[side], 'also '))].filter(
    ([words]) => words,
  );
  return told.map(([words, alike]) => `${alike.length > 1 ? 'Each' : engineName(runs[at(alike, 0)])} ${words}.`);
}

function endsOfLogs({ sides, runs, replays }: Results): string[] {
  return sides.flatMap((side) => {
    const { status, retries = [] } = replays[side]?.log ?? {};
    if (status === 'cut-off') return `${engineName(runs[side])}’s log stops short, so it may not show all.`;
    if (retries.length === 0) return [];
    return `${engineName(runs[side])}’s attempt ${retries.length + 1} ${status === 'failed' ? 'failed too' : 'succeeded'}.`;
  });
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
