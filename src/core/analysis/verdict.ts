import { combine, KNOWN, OBSERVED, type Confidence } from '../engines/confidence';
import type { Run } from '../engines/run';
import { SIDES } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { OrderResult, OutcomeResult, PossibleOutcomes } from './divergences';
import type { Prediction } from './predict';

/** How the engines compare, in all. `guesses` are those that it has as its condition. */
export type VerdictResult = Confidence &
  (
    | { tone: 'recorded' | 'empty' }
    | { tone: 'blocked'; byCycle: boolean }
    | { tone: 'outcome'; instances: InstanceId[] }
    | { tone: 'order'; calls: number; order: OrderResult }
    | { tone: 'agree' | 'possible'; calls: number; deletesInTurn: boolean }
  );

/** Asks for no more than it needs: a different action settles it without comparing orders. */
export function verdictOf({
  model,
  runs,
  outcomes,
  orders,
  possible,
}: Prediction & {
  outcomes: () => OutcomeResult[];
  orders: () => OrderResult[];
  possible: () => PossibleOutcomes;
}): VerdictResult {
  if (!model.plan) return { tone: 'recorded', ...OBSERVED };
  if (runs.opentofu.cycle || model.plan.errored) return { tone: 'blocked', byCycle: !!runs.opentofu.cycle, ...KNOWN };
  if (outcomes().length) {
    return {
      tone: 'outcome',
      instances: outcomes().flatMap(({ instances }) => instances),
      ...outcomes().reduce(combine, KNOWN),
    };
  }
  const calls = runs.opentofu.steps.filter(({ op }) => op !== 'join').length;
  if (!calls) return { tone: 'empty', ...KNOWN };

  const bases = new Set(SIDES.flatMap((side) => runs[side].decisions.map(({ basis }) => basis)));
  const basis = bases.has('assumed') ? 'assumed' : bases.has('observed') ? 'observed' : 'known';
  const doubts = possible().outcomes;
  const guesses = doubts[0]?.guesses ?? [];
  const [order] = orders();
  if (order) {
    // A guess that concerns a corner of a large change is in the lists, and would only blur the answer here.
    const isHedged = doubts.some(({ instances }) => instances.length * 4 >= calls);
    return {
      tone: 'order',
      calls,
      order,
      basis: basis === 'assumed' ? basis : order.basis,
      guesses: isHedged ? guesses : [],
    };
  }
  const deletesInTurn = deletesSiblingsInTurn(runs.pulumi);
  return {
    tone: doubts.length ? 'possible' : 'agree',
    calls,
    deletesInTurn,
    basis: doubts.length ? 'assumed' : basis,
    guesses,
  };
}

/** Their order is not known without an export, so no pair of steps can witness it. */
function deletesSiblingsInTurn({ steps }: Run): boolean {
  return steps.some(
    ({ waits }) =>
      waits.some(({ rule, certainty }) => rule === 'condemned-chain' && certainty === 'chance') &&
      !waits.some(({ rule }) => rule === 'dependents-deleted-first'),
  );
}
