/** The answer, in one sentence. */
import type { OrderResult } from '../analysis/divergences';
import type { Prediction } from '../analysis/predict';
import type { Results } from '../analysis/results';
import type { VerdictResult } from '../analysis/verdict';
import { at, groupBy, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Questions } from '../engines/assumptions';
import type { Run } from '../engines/run';
import { blockOf, nameOf } from '../model/lookup';
import type { Model } from '../model/model';
import { otherSide } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { ORDER_HABITS } from './divergences';
import { conditionOf } from './guesses';
import { summaryOfReplay } from './replay/summary';
import { describeInstances, engineName, stepInWords } from './wording';

export interface Verdict extends Pick<VerdictResult, 'tone' | 'basis' | 'guesses'> {
  sentence: string;
}

const MOST_NAMED_TYPES = 3;

const LONGEST_NAMED_PAIR = 70;

export function describeVerdict(results: Results): Verdict {
  const { tone, basis, guesses } = results.verdict();
  return { tone, basis, guesses, sentence: sentenceOf(results, results.verdict()) };
}

function sentenceOf(results: Results, verdict: VerdictResult): string {
  const { model, runs, sides, replays } = results;
  const tool = engineName(runs.opentofu);
  const proviso = (asked: Questions): string => {
    const condition = conditionOf(model, asked, verdict.guesses);
    return condition ? `, if ${condition}` : '';
  };
  const sameCalls = (calls: number): string =>
    `${tool} and Pulumi make the same ${calls === 1 ? 'call' : plural(calls, 'call')}`;
  switch (verdict.tone) {
    case 'recorded':
      return sides
        .flatMap((side) => replays[side] ?? [])
        .map((replay) => summaryOfReplay(model, replay))
        .join(' ');
    case 'blocked':
      return verdict.byCycle
        ? `${tool} cannot apply this plan: its steps wait for each other in a cycle.`
        : `Planning failed, so ${tool} cannot apply this plan and it shows only part of the change.`;
    case 'empty':
      return emptySentence(model);
    case 'outcome':
      return `${outcomeClauses(results, verdict.instances)}${proviso(results.asked)}.`;
    case 'order':
      return `${sameCalls(verdict.calls)}, but ${orderClause(results, verdict.order)}${proviso(results.possible().asked)}.`;
    default: {
      const manner = verdict.deletesInTurn
        ? ', though Pulumi deletes dependents one at a time'
        : verdict.calls > 1
          ? ' and order them alike'
          : '';
      if (verdict.tone === 'agree') return `The engines agree: ${sameCalls(verdict.calls)}${manner}.`;
      const unless = conditionOf(model, results.possible().asked, verdict.guesses, true) ?? 'a guess is wrong';
      return `${sameCalls(verdict.calls)}${manner}, unless ${unless}.`;
    }
  }
}

/** Names the two steps where that is short, and else the rule. */
function orderClause({ runs }: Prediction, { keptBy, rule, first, second, opposite, count }: OrderResult): string {
  const [keeper, other] = [engineName(runs[keptBy]), engineName(runs[otherSide(keptBy)])];
  if (count > 2 || first.id.length + second.id.length >= LONGEST_NAMED_PAIR)
    return `in a different order: only ${keeper} ${ORDER_HABITS[rule]}`;
  return `${keeper} ${stepInWords(first)} before it ${stepInWords(second)} and ${other} ${opposite ? 'does the reverse' : 'does not wait'}`;
}

function emptySentence(model: Model): string {
  if (model.plan?.mode === 'refresh-only')
    return 'This plan only refreshes the state: neither engine changes a resource.';
  const isBookkeeping = model.instances.some(
    ({ previousAddress, importing }) => previousAddress !== undefined || importing,
  );
  return isBookkeeping
    ? 'This plan only moves or imports: neither engine changes a resource.'
    : 'Nothing changes on either engine.';
}

function outcomeClauses({ model, runs }: Prediction, instances: InstanceId[]): string {
  const tool = engineName(runs.opentofu);
  const replacedBy = (run: Run): InstanceId[] => instances.filter((id) => at(run.decisions, id).action === 'replace');
  const clause = (run: Run, other: Run): string[] => {
    const ids = replacedBy(run);
    if (!ids.length) return [];
    const isAllKept = ids.every((id) => at(other.decisions, id).action === 'none');
    const joiner = isNamed(model, ids) ? ', which' : ' that';
    return [
      `${engineName(run)} destroys and re-creates ${subjectsInWords(model, ids)}${joiner} ${engineName(other)} ${isAllKept ? 'leaves alone' : 'keeps'}`,
    ];
  };
  const clauses = [...clause(runs.opentofu, runs.pulumi), ...clause(runs.pulumi, runs.opentofu)];
  if (clauses.length === 1 && replacedBy(runs.pulumi).length)
    return `${clauses[0]}${condemnedBecause(model, runs.pulumi, replacedBy(runs.pulumi))}`;
  return clauses.join(', and ') || `${tool} and Pulumi make different calls for ${subjectsInWords(model, instances)}`;
}

function condemnedBecause(model: Model, { decisions }: Run, ids: InstanceId[]): string {
  const roots = unique(
    ids.flatMap((id) =>
      at(decisions, id).reasons.flatMap((reason) => (reason.kind === 'condemned' ? reason.root : [])),
    ),
  );
  if (!roots.length) return '';
  return `, because ${ids.length > 1 ? 'they hang' : 'it hangs'} on the delete-first replacement of ${describeInstances(model, roots)}`;
}

function isNamed(model: Model, ids: InstanceId[]): boolean {
  return ids.length === 1 || (ids.length === 2 && blockOf(model, at(ids, 0)) !== blockOf(model, at(ids, 1)));
}

/** "lab_thing.b", "2 EBS volumes", "1 log group and 2 table items", "31 resources". */
function subjectsInWords(model: Model, ids: InstanceId[]): string {
  if (isNamed(model, ids)) return listInWords(ids.map((id) => nameOf(model, id)));
  const byNoun = groupBy(ids, (id) => nounOf(blockOf(model, id).type));
  if (byNoun.size > MOST_NAMED_TYPES) return plural(ids.length, 'resource');
  return listInWords(Array.from(byNoun, ([noun, members]) => plural(members.length, noun, pluralOf(noun))));
}

/** The last two words of a type say what it is, and most short ones are initials. */
function nounOf(type: string): string {
  const words = type.split('_').slice(1);
  if (words.length === 0 || (words.length === 1 && /^(data|resource|id)$/.test(at(words, 0))))
    return `${type} resource`;
  return words
    .slice(-2)
    .map((word) => (word.length <= 3 && !/^(log|key|set|map|app|job)$/.test(word) ? word.toUpperCase() : word))
    .join(' ');
}

function pluralOf(noun: string): string {
  return /(s|x|ch)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}
