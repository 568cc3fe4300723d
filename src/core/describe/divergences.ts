import type { OrderResult, OutcomeResult } from '../analysis/divergences';
import type { Prediction } from '../analysis/predict';
import { plural } from '../base/words';
import type { Questions } from '../engines/assumptions';
import type { Confidence } from '../engines/confidence';
import type { WaitRule } from '../engines/run';
import { otherSide } from '../model/settings';
import { conditionOf } from './guesses';
import { outcomeSentence } from './outcomes';
import { orderRemedy, outcomeRemedy, type Remedy } from './remedies';
import { whyOf } from './waits';
import { DOES, engineName, stepInWords } from './wording';

export type Divergence = OutcomeDivergence | OrderDivergence;

export interface OutcomeDivergence extends Pick<OutcomeResult, 'kind' | 'id' | 'instances'>, Told {}

/** All the pairs of steps that one rule orders on one engine only. */
export interface OrderDivergence
  extends Pick<OrderResult, 'keptBy' | 'opposite' | 'inferred' | 'count' | 'instances'>, Told {
  kind: 'order';
  id: string;
  /** The witness: ids of the first and the second step. */
  steps: [string, string];
}

interface Told extends Confidence {
  /** "OpenTofu replaces · Pulumi keeps". */
  title: string;
  sentence: string;
  remedy: Remedy;
}

export function describeOutcome(prediction: Prediction, outcome: OutcomeResult, asked: Questions): OutcomeDivergence {
  const { kind, id, instances, basis, guesses } = outcome;
  const condition = conditionOf(prediction.model, asked, guesses, kind === 'possible');
  const sentence = outcomeSentence(prediction, outcome);
  return {
    kind,
    id,
    instances,
    basis,
    guesses,
    title: `${engineName(prediction.runs.opentofu)} ${DOES[outcome.opentofu]} · Pulumi ${DOES[outcome.pulumi.action]}`,
    sentence:
      kind === 'possible'
        ? `Only if ${condition ?? 'a guess is wrong'}: ${sentence}`
        : `${sentence}${condition ? ` This holds if ${condition}.` : ''}`,
    remedy: outcomeRemedy(prediction, outcome),
  };
}

/** What one engine does, and the other does not, under each rule. */
export const ORDER_HABITS: Record<WaitRule, string> = {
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

export function describeOrder(prediction: Prediction, order: OrderResult): OrderDivergence {
  const { keptBy, rule, first, second, between, opposite, inferred, count, instances, basis, guesses } = order;
  const [keeper, other] = [engineName(prediction.runs[keptBy]), engineName(prediction.runs[otherSide(keptBy)])];
  const why = between ? `it also ${stepInWords(between)} in between` : whyOf(rule, second, first);
  const more = count > 1 ? ` The same holds back ${plural(count - 1, 'other step')}.` : '';
  return {
    kind: 'order',
    id: `order:${keptBy}:${rule}`,
    steps: [first.id, second.id],
    keptBy,
    opposite,
    inferred,
    count,
    instances,
    basis,
    guesses,
    title: `Only ${keeper} ${ORDER_HABITS[rule]}`,
    sentence:
      `${keeper} ${stepInWords(first)} before it ${stepInWords(second)}, because ${why}. ` +
      `${other} ${opposite ? 'does it the other way round' : 'may run them in either order'}.${more}`,
    remedy: orderRemedy(prediction, order),
  };
}
