import { at } from '../base/collections';
import { ASSUMED, combine, KNOWN, OBSERVED, type Confidence } from '../engines/confidence';
import { isRejected, type Run } from '../engines/run';
import type { InstanceId } from '../model/stack';
import type { OrderResult } from './divergences';
import { weakest } from './findings/finding';
import type { Results } from './results';
import { hidesOrder, sparedOnAGuess } from './uncertainties';

/** How the engines compare, in all. `guesses` are those that it has as its condition. */
export type VerdictResult = Confidence &
  (
    | { tone: 'recorded' | 'empty' | 'alone' | 'unsupported' }
    | { tone: 'blocked'; byCycle: boolean }
    | { tone: 'outcome'; instances: InstanceId[] }
    | { tone: 'order'; calls: number; order: OrderResult }
    | { tone: 'agree' | 'possible'; calls: number; deletesInTurn: boolean }
  );

/** Asks for no more than it needs: a different action settles it without comparing orders. */
export function verdictOf(results: Results): VerdictResult {
  const { model, runs, sides, outcomes, orders, possible } = results;
  if (!model.plan) return { tone: 'recorded', ...OBSERVED };
  if (sides.includes('opentofu') && !model.plan.program && (runs.opentofu.cycle || model.plan.errored))
    return { tone: 'blocked', byCycle: !!runs.opentofu.cycle, ...KNOWN };
  if (outcomes().length) {
    return {
      tone: 'outcome',
      instances: outcomes().flatMap(({ instances }) => instances),
      ...outcomes().reduce(combine, KNOWN),
    };
  }
  if (sides.includes('pulumi') && isRejected(runs.pulumi)) return { tone: 'unsupported', ...KNOWN };
  const calls = runs[at(sides, 0)].steps.filter(({ op }) => op !== 'join').length;
  // A count of steps is only as sure as that the other resources have none.
  const rest = sparedOnAGuess(model).length > 0 ? ASSUMED : KNOWN;
  if (!calls) return { tone: 'empty', ...rest };
  const acting = sides.flatMap((side) => runs[side].decisions.filter(({ action }) => action !== 'none'));
  if (sides.length === 1) return { tone: 'alone', ...weakest([...acting, rest]), guesses: [] };

  // A guess whose other answer was tried, and parts the engines nowhere, does not weaken the claim that they are alike.
  const isUntried = ({ basis, guesses }: Confidence): boolean =>
    basis === 'assumed' && (guesses.length === 0 || guesses.some((id) => results.asked.get(id)?.safe));
  const doubts = possible().outcomes;
  const isGuessed = doubts.length > 0 || [...acting, rest].some(isUntried) || (calls > 1 && hidesOrder(results));
  const basis = isGuessed ? 'assumed' : acting.some((one) => one.basis === 'observed') ? 'observed' : 'known';
  // A replacement that a further file would show to be one engine's alone is never a corner.
  const hidden = doubts.find(
    (one) =>
      one.opentofu === 'replace' &&
      one.guesses.some((id) => possible().asked.get(id)?.kind === 'inherited-create-first'),
  );
  const guesses = (hidden ?? doubts[0])?.guesses ?? [];
  const [order] = orders();
  if (order) {
    // A guess that concerns a corner of a large change is in the lists, and would only blur the answer here.
    const isHedged = !!hidden || doubts.some(({ instances }) => instances.length * 4 >= calls);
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
    basis,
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
