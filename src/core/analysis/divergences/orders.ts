/** Steps that both engines run and only one keeps in order, one divergence for each cause. */
import { at, groupBy, remember, unique } from '../../base/collections';
import { plural } from '../../base/words';
import { engineName, stepInWords } from '../../describe/wording';
import { ASSUMED, combine, confidenceOf, KNOWN } from '../../engines/confidence';
import type { Run, Side, Step, StepIndex, WaitRule } from '../../engines/run';
import type { InstanceId } from '../../model/model';
import type { OrderDivergence, Prediction } from '../analysis';
import { guarantees, whyOf } from '../waits';
import { findWitnesses, RunOrder, type Witness } from './order-witnesses';
import { orderRemedy } from './remedies';

const TITLES: Record<WaitRule, string> = {
  through: 'has further steps that hold others back',
  reference: 'waits for every instance of a dependency, even unused ones',
  'depends-on': 'waits for all that depends_on names',
  module: 'holds a whole module back for its dependencies',
  provider: 'waits for a provider’s configuration',
  check: 'reads checks last',
  'delete-before-create': 'deletes before it creates',
  'create-before-delete': 'creates before it deletes',
  'dependents-deleted-first': 'always deletes dependents before their dependency',
  'old-dependency-gone': 'always deletes a dependency before changing its users',
  'dying-dependent-gone': 'always deletes dependents before changing their dependency',
  'outlives-users': 'keeps an old object until its users have moved',
  'outlives-dependencies': 'keeps an old object until its dependencies are applied',
  'decided-at-registration': 'puts off a delete until the dependencies are done',
  'condemned-chain': 'deletes dependents one at a time',
  'final-deletes': 'leaves deletes until the very end',
  'delete-waves': 'deletes in waves',
  'unlucky-order': 'loses a race',
};

interface Cause {
  witness: Witness;
  score: number;
  waiters: Set<StepIndex>;
  instances: Set<InstanceId>;
}

export function findOrders(prediction: Prediction): OrderDivergence[] {
  const { opentofu, pulumi } = prediction.runs;
  if (opentofu.cycle || pulumi.cycle) return [];
  const [left, right] = [new RunOrder(opentofu, pulumi), new RunOrder(pulumi, opentofu)];
  const found = [...keptOnlyBy(prediction, 'opentofu', left, right), ...keptOnlyBy(prediction, 'pulumi', right, left)];
  const isIndirect = ({ id }: OrderDivergence): number => Number(id.endsWith(':through'));
  const ranked = found.toSorted(
    (a, b) =>
      Number(a.inferred) - Number(b.inferred) ||
      isIndirect(a) - isIndirect(b) ||
      Number(b.opposite) - Number(a.opposite),
  );
  // Two steps that swap places show up from both sides, and are one difference.
  return Array.from(groupBy(ranked, ({ steps }) => steps.toSorted().join()).values(), (alike) => ({
    ...at(alike, 0),
    instances: unique(alike.flatMap(({ instances }) => instances)),
  }));
}

function keptOnlyBy(prediction: Prediction, side: Side, keeper: RunOrder, theirs: RunOrder): OrderDivergence[] {
  const { run, counterparts } = keeper;
  const other = theirs.run;
  const causes = new Map<WaitRule, Cause>();
  findWitnesses(keeper, theirs, (witness) => {
    const cause = remember(causes, causeOf(witness), () => ({
      witness,
      score: -1,
      waiters: new Set<StepIndex>(),
      instances: new Set<InstanceId>(),
    }));
    const score = scoreOf(witness, run, other, counterparts);
    if (score > cause.score) Object.assign(cause, { witness, score });
    cause.waiters.add(witness.second);
    for (const step of [witness.first, witness.second]) cause.instances.add(at(run.steps, step).instance ?? 0);
  });
  return [...causes.values()]
    .toSorted((a, b) => b.waiters.size - a.waiters.size)
    .map((cause) => describe(prediction, side, other, counterparts, cause));
}

/** An order that passes through a step which the other engine lacks is due to that step, whatever its rules. */
function causeOf({ rule, between }: Witness): WaitRule {
  return between === null ? rule : 'through';
}

/** The best witness is firm, rests on no guess, and is visibly the other way round in the other pane. */
function scoreOf({ first, second, isFirm, rule }: Witness, run: Run, other: Run, counterparts: Int32Array): number {
  const [earlier, later] = [at(other.steps, at(counterparts, first)), at(other.steps, at(counterparts, second))];
  const { decisions } = run.engine === 'opentofu' ? other : run;
  const isSure = ({ instance }: Step): boolean => at(decisions, instance ?? 0).basis !== 'assumed';
  const merits = [
    isFirm,
    // The final deletes wait for the early ones too, but it is the creates and updates that they are about.
    rule !== 'final-deletes' || earlier.op !== 'delete',
    isSure(earlier) && isSure(later),
    (later.end ?? Infinity) <= (earlier.start ?? 0),
    (later.start ?? Infinity) < (earlier.end ?? 0),
  ];
  return merits.reduce((score, merit) => score * 2 + Number(merit), 0);
}

function describe(
  prediction: Prediction,
  side: Side,
  other: Run,
  counterparts: Int32Array,
  { witness, waiters, instances }: Cause,
): OrderDivergence {
  const run = prediction.runs[side];
  const { isFirm, between } = witness;
  const rule = causeOf(witness);
  const [first, second] = [at(run.steps, witness.first), at(run.steps, witness.second)];
  const opposite = guarantees(other, at(counterparts, witness.second), at(counterparts, witness.first), true);
  const why =
    between === null ? whyOf(rule, second, first) : `it also ${stepInWords(at(run.steps, between))} in between`;
  const more = waiters.size > 1 ? ` The same holds back ${plural(waiters.size - 1, 'other step')}.` : '';
  const decisions = [first, second].map(({ instance }) => at(prediction.runs.pulumi.decisions, instance ?? 0));
  return {
    kind: 'order',
    id: `order:${side}:${rule}`,
    title: `Only ${engineName(run)} ${TITLES[rule]}`,
    sentence:
      `${engineName(run)} ${stepInWords(first)} before it ${stepInWords(second)}, because ${why}. ` +
      `${engineName(other)} ${opposite ? 'does it the other way round' : 'may run them in either order'}.${more}`,
    keptBy: side,
    opposite,
    inferred: !isFirm,
    steps: [first.id, second.id],
    count: waiters.size,
    instances: [...instances],
    remedy: orderRemedy(prediction, rule, first, second),
    ...confidenceOf(decisions.reduce(combine, isFirm ? KNOWN : ASSUMED)),
  };
}
