/** Steps that two runs both have and only one keeps in order, with one difference for each cause. */
import { at, groupBy, remember, unique } from '../../base/collections';
import { ASSUMED, combine, KNOWN, type Confidence } from '../../engines/confidence';
import type { Decision } from '../../engines/decision';
import type { Run, Step, StepIndex, WaitRule } from '../../engines/run';
import type { InstanceId } from '../../model/stack';
import { precedes } from '../order';
import { findWitnesses, RunOrder, type Witness } from './order-witnesses';

export interface OrderDifference extends Confidence {
  /** The run that keeps the order. The steps and instances are its own. */
  keptBy: 'left' | 'right';
  /** `through` when the order is due to a step, `between`, that the other run lacks. */
  rule: WaitRule;
  first: Step;
  second: Step;
  between: Step | null;
  /** The other run has the two the other way round, rather than in any order. */
  opposite: boolean;
  /** The order itself is inferred, so the inputs do not show the engine to guarantee it. */
  inferred: boolean;
  /** How many steps wait in that run only, for this cause. */
  count: number;
  instances: InstanceId[];
}

interface Cause {
  witness: Witness;
  score: number;
  waiters: Set<StepIndex>;
  instances: Set<InstanceId>;
}

/** Steps are matched by name, so the runs may be of any engines and plans. The right one's guesses count. */
export function compareOrders(left: Run, right: Run): OrderDifference[] {
  if (left.cycle || right.cycle) return [];
  const [ours, theirs] = [new RunOrder(left, right), new RunOrder(right, left)];
  const rankOf = ({ inferred, rule, opposite }: OrderDifference): number =>
    Number(inferred) * 4 + Number(rule === 'through') * 2 - Number(opposite);
  const ranked = [...keptOnlyBy('left', ours, theirs), ...keptOnlyBy('right', theirs, ours)].sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  // Two steps that swap places show up from both sides, and are one difference.
  const swaps = groupBy(ranked, ({ first, second }) => [first.id, second.id].sort().join());
  return Array.from(swaps.values(), (alike) => ({
    ...at(alike, 0),
    instances: unique(alike.flatMap(({ instances }) => instances)),
  }));
}

function keptOnlyBy(keptBy: OrderDifference['keptBy'], ours: RunOrder, theirs: RunOrder): OrderDifference[] {
  const { run, counterparts } = ours;
  const other = theirs.run;
  const counterpartOf = (step: StepIndex): Step => at(other.steps, at(counterparts, step));
  const decisionAt = (step: StepIndex): Decision =>
    keptBy === 'right'
      ? at(run.decisions, at(run.steps, step).instance ?? 0)
      : at(other.decisions, counterpartOf(step).instance ?? 0);

  /** The best witness is firm, rests on no guess, and is visibly the other way round in the other pane. */
  function scoreOf({ first, second, isFirm, rule }: Witness): number {
    const [earlier, later] = [counterpartOf(first), counterpartOf(second)];
    const merits = [
      isFirm,
      // The final deletes wait for the early ones too, but it is the creates and updates that they are about.
      rule !== 'final-deletes' || earlier.op !== 'delete',
      decisionAt(first).basis !== 'assumed' && decisionAt(second).basis !== 'assumed',
      (later.end ?? Infinity) <= (earlier.start ?? 0),
      (later.start ?? Infinity) < (earlier.end ?? 0),
    ];
    return merits.reduce((score, merit) => score * 2 + Number(merit), 0);
  }

  const causes = new Map<WaitRule, Cause>();
  findWitnesses(ours, theirs, (witness) => {
    const rule = witness.between === null ? witness.rule : 'through';
    const cause = remember(causes, rule, () => ({
      witness,
      score: -1,
      waiters: new Set<StepIndex>(),
      instances: new Set<InstanceId>(),
    }));
    const score = scoreOf(witness);
    if (score > cause.score) Object.assign(cause, { witness, score });
    cause.waiters.add(witness.second);
    cause.instances.add(at(run.steps, witness.first).instance ?? 0).add(at(run.steps, witness.second).instance ?? 0);
  });
  const differences = Array.from(causes, ([rule, { witness, waiters, instances }]) => {
    const { first, second, between, isFirm } = witness;
    return {
      keptBy,
      rule,
      first: at(run.steps, first),
      second: at(run.steps, second),
      between: run.steps[between ?? -1] ?? null,
      opposite: precedes(other, at(counterparts, second), at(counterparts, first)),
      inferred: !isFirm,
      count: waiters.size,
      instances: [...instances],
      ...[first, second].map(decisionAt).reduce(combine, isFirm ? KNOWN : ASSUMED),
    };
  });
  return differences.sort((a, b) => b.count - a.count);
}
