/** The answer, in one sentence. */
import type { Asked } from '../engines/assumptions';
import { both, KNOWN } from '../engines/grounds';
import type { Grounds, Run } from '../engines/run';
import { blockOf, describeInstances } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at, groupBy, unique } from '../util/collections';
import { listInWords, plural } from '../util/words';
import type { Divergence, OrderDivergence, Prediction, Verdict } from './analysis';
import { conditionOf } from './guesses';
import { engineName, nameOf, stepInWords } from './wording';

const MOST_NAMED_BLOCKS = 3;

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
    const { basis, guesses } = outcomes.reduce<Grounds>(both, KNOWN);
    const condition = conditionOf(model, asked, guesses);
    const sentence = outcomeClauses(
      prediction,
      outcomes.flatMap(({ instances }) => instances),
    );
    return { tone: 'outcome', basis, sentence: `${sentence}${condition ? `, if ${condition}` : ''}.` };
  }

  const calls = countCalls(runs.opentofu);
  if (!calls) return { tone: 'empty', basis: 'known', sentence: emptySentence(model) };
  const same = `${tool} and Pulumi make the same ${calls === 1 ? 'call' : plural(calls, 'call')}`;
  const possible = ofKind('possible');
  const { basis } = [...runs.pulumi.fates, ...runs.opentofu.fates].reduce<Grounds>(
    (all, fate) => both(all, { basis: fate.basis, guesses: [] }),
    KNOWN,
  );
  const unless = conditionOf(model, asked, possible[0]?.guesses ?? [], true) ?? 'a guess is wrong';
  const order = divergences.find((one) => one.kind === 'order');
  if (order) {
    const hedge = possible.length ? ` unless ${unless}` : '';
    return {
      tone: 'order',
      basis: basis === 'assumed' ? basis : order.basis,
      sentence: `${same}${hedge}, but not in the same order: ${orderClause(prediction, order)}.`,
    };
  }
  const manner = deletesSiblingsInTurn(runs.pulumi)
    ? ', though Pulumi deletes dependents one at a time'
    : calls > 1
      ? ' in the same order'
      : '';
  if (possible.length) return { tone: 'possible', basis: 'assumed', sentence: `${same}${manner}, unless ${unless}.` };
  return { tone: 'agree', basis, sentence: `The engines agree: ${same}${manner}.` };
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

function orderClause({ runs }: Prediction, { keptBy, steps, opposite }: OrderDivergence): string {
  const run = runs[keptBy];
  const [first, second] = steps
    .map((id) => run.steps.find((step) => step.id === id))
    .map((step) => step && stepInWords(step));
  const other = engineName(runs[keptBy === 'opentofu' ? 'pulumi' : 'opentofu']);
  return `${engineName(run)} ${first} before it ${second}, and ${other} ${opposite ? 'does the reverse' : 'does not wait'}`;
}

function outcomeClauses({ model, runs }: Prediction, instances: InstanceId[]): string {
  const tool = engineName(runs.opentofu);
  const replacedBy = (run: Run): InstanceId[] => instances.filter((id) => at(run.fates, id).action === 'replace');
  const clause = (run: Run, other: Run): string[] => {
    const ids = replacedBy(run);
    if (!ids.length) return [];
    const isAllKept = ids.every((id) => at(other.fates, id).action === 'none');
    const subjects = subjectsInWords(model, ids);
    const joiner =
      subjects.startsWith(`${plural(ids.length, '').trim()} `) && !subjects.includes(' of ') ? ' that' : ', which';
    return [
      `${engineName(run)} destroys and re-creates ${subjects}${joiner} ${engineName(other)} ${isAllKept ? 'leaves alone' : 'keeps'}`,
    ];
  };
  const clauses = [...clause(runs.opentofu, runs.pulumi), ...clause(runs.pulumi, runs.opentofu)];
  if (clauses.length === 1 && replacedBy(runs.pulumi).length)
    return `${clauses[0]}${condemnedBecause(model, runs.pulumi, replacedBy(runs.pulumi))}`;
  return clauses.join(', and ') || `${tool} and Pulumi make different calls for ${subjectsInWords(model, instances)}`;
}

function condemnedBecause(model: Model, { fates }: Run, ids: InstanceId[]): string {
  const roots = unique(
    ids.flatMap((id) => at(fates, id).reasons.flatMap((reason) => (reason.kind === 'condemned' ? reason.root : []))),
  );
  if (!roots.length) return '';
  return `, because ${ids.length > 1 ? 'they hang' : 'it hangs'} on the delete-first replacement of ${describeInstances(model, roots)}`;
}

/** "lab_thing.b", "2 ebs volumes", "a log group, a log stream and 2 table items", "31 resources". */
function subjectsInWords(model: Model, ids: InstanceId[]): string {
  if (ids.length === 1) return nameOf(model, at(ids, 0));
  const byType = groupBy(ids, (id) => blockOf(model, id).type);
  if (byType.size > MOST_NAMED_BLOCKS) return plural(ids.length, 'resource');
  return listInWords(
    Array.from(byType, ([type, members]) =>
      members.length > 1 ? plural(members.length, '', `${type} resources`) : nameOf(model, at(members, 0)),
    ),
  );
}
