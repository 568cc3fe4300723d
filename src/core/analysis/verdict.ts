/** The answer, in one sentence. */
import type { Asked } from '../engines/assumptions';
import { combine, KNOWN } from '../engines/confidence';
import type { Confidence, Run } from '../engines/run';
import { blockOf, describeInstances } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at, groupBy, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Divergence, OrderDivergence, Prediction, Verdict } from './analysis';
import { conditionOf } from './guesses';
import { engineName, nameOf, stepInWords } from '../describe/wording';

const MOST_NAMED_TYPES = 3;
const LONGEST_NAMED_PAIR = 70;

export function verdictOf(
  prediction: Prediction,
  divergences: Divergence[],
  asked: ReadonlyMap<string, Asked>,
): Verdict {
  const { model, runs } = prediction;
  const tool = engineName(runs.opentofu);
  if (runs.opentofu.cycle) {
    return {
      tone: 'blocked',
      basis: 'known',
      sentence: `${tool} cannot apply this plan: its steps wait for each other in a cycle.`,
    };
  }
  if (model.plan?.errored) {
    return {
      tone: 'blocked',
      basis: 'known',
      sentence: `Planning failed, so ${tool} cannot apply this plan and it shows only part of the change.`,
    };
  }
  const ofKind = (kind: Divergence['kind']): Divergence[] => divergences.filter((one) => one.kind === kind);
  const outcomes = ofKind('outcome');
  if (outcomes.length) {
    const { basis, guesses } = outcomes.reduce<Confidence>(combine, KNOWN);
    const condition = conditionOf(model, asked, guesses);
    const sentence = outcomeClauses(
      prediction,
      outcomes.flatMap(({ instances }) => instances),
    );
    return { tone: 'outcome', basis, guesses, sentence: `${sentence}${condition ? `, if ${condition}` : ''}.` };
  }

  const calls = countCalls(runs.opentofu);
  if (!calls) return { tone: 'empty', basis: 'known', sentence: emptySentence(model) };
  const same = `${tool} and Pulumi make the same ${calls === 1 ? 'call' : plural(calls, 'call')}`;
  const possible = ofKind('possible');
  const { basis } = [...runs.pulumi.decisions, ...runs.opentofu.decisions].reduce<Confidence>(
    (all, decision) => combine(all, { basis: decision.basis, guesses: [] }),
    KNOWN,
  );
  const doubted = possible[0]?.guesses ?? [];
  const order = divergences.find((one) => one.kind === 'order');
  if (order) {
    const condition = conditionOf(model, asked, doubted);
    const sentence = `${same}, but ${orderClause(prediction, order)}`;
    // A guess that concerns a corner of a large change is in the lists, and would only blur the answer here.
    const hedge =
      condition && possible.some(({ instances }) => instances.length * 4 >= calls) ? `, if ${condition}` : '';
    return {
      tone: 'order',
      basis: basis === 'assumed' ? basis : order.basis,
      guesses: hedge ? doubted : [],
      sentence: `${sentence}${hedge}.`,
    };
  }
  const inTurn = deletesSiblingsInTurn(runs.pulumi);
  const manner = inTurn ? ', though Pulumi deletes dependents one at a time' : calls > 1 ? ' and order them alike' : '';
  if (!possible.length) return { tone: 'agree', basis, sentence: `The engines agree: ${same}${manner}.` };
  const unless = conditionOf(model, asked, doubted, true) ?? 'a guess is wrong';
  return { tone: 'possible', basis: 'assumed', guesses: doubted, sentence: `${same}${manner}, unless ${unless}.` };
}

function countCalls({ steps }: Run): number {
  return steps.filter(({ op }) => op !== 'join').length;
}

/** Their order is not known without an export, so no pair of steps can witness it. */
function deletesSiblingsInTurn({ steps }: Run): boolean {
  return steps.some(
    ({ waits }) =>
      waits.some(({ rule, certainty }) => rule === 'condemned-chain' && certainty === 'chance') &&
      !waits.some(({ rule }) => rule === 'dependents-deleted-first'),
  );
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

/** Names the two steps where that is short, and else the rule. */
function orderClause({ runs }: Prediction, { keptBy, steps, opposite, title, count }: OrderDivergence): string {
  if (count > 2 || steps.join().length > LONGEST_NAMED_PAIR) return `in a different order: o${title.slice(1)}`;
  const run = runs[keptBy];
  const [first, second] = steps.flatMap((id) => run.steps.find((step) => step.id === id) ?? []).map(stepInWords);
  const other = engineName(runs[keptBy === 'opentofu' ? 'pulumi' : 'opentofu']);
  return `${engineName(run)} ${first} before it ${second} and ${other} ${opposite ? 'does the reverse' : 'does not wait'}`;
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
