/** What OpenTofu's apply does with its plan, and why. */
import { at } from '../../base/collections';
import { plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { combine, confidenceIn, OBSERVED } from '../confidence';
import { decided, type Decision, type Decisions } from '../decision';
import { plannedAction, plannedReasons } from '../plan-reasons';
import { inDependencyOrder } from '../propagate';
import { anyDiffers, ValueOracle } from '../value-oracle';
import { guessStoredCreateFirst } from './stored-flags';

export function decideOpenTofu(model: Model, assumptions: Assumptions): Decisions {
  const decisions = new Map<InstanceId, Decision>();
  const oracle = new ValueOracle(model, assumptions, { decisionOf: (id) => decisions.get(id) });
  const planned = [...model.planned.keys()].sort((a, b) => a - b);
  // An update whose unknown values all come back the same makes no call.
  for (const id of inDependencyOrder(
    model,
    planned.filter((one) => plannedOf(model, one).action === 'update'),
  )) {
    const { arguments: changing, observed } = plannedOf(model, id);
    const all = at(model.instances, id).arguments.filter(({ path }) => changing.has(path));
    if (!all.length) continue;
    const { differs, confidence: compared } = anyDiffers(all, (argument) => oracle.argument(id, argument));
    const confidence = combine(compared, confidenceIn(plannedOf(model, id)));
    if (differs) decisions.set(id, decided('update', plannedReasons(model, assumptions, id), confidence));
    else decisions.set(id, decided('none', oracle.sparedReasons(id), observed === 'unchanged' ? OBSERVED : confidence));
  }
  for (const id of planned.filter((one) => !decisions.has(one))) {
    const action = plannedAction(model, id);
    const isGuessed = action === 'delete' && !model.engineGraph && !model.plan?.program;
    const { createFirst = isGuessed && guessStoredCreateFirst(model, assumptions, id) } = plannedOf(model, id);
    decisions.set(
      id,
      decided(action, plannedReasons(model, assumptions, id), confidenceIn(plannedOf(model, id)), createFirst),
    );
  }
  return decisions;
}
