/** What OpenTofu's apply does with its plan, and why. */
import { at, perObject } from '../../base/collections';
import { plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { BlockId, DependencyListId, InstanceId } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { combine, confidenceIn, OBSERVED } from '../confidence';
import { createFirstTest } from '../create-first';
import { decided, type Decision, type Decisions } from '../decision';
import { plannedAction, plannedReasons } from '../plan-reasons';
import { inDependencyOrder } from '../propagate';
import { anyDiffers, ValueOracle } from '../value-oracle';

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

const signs = perObject((model: Model) => {
  const isDeclared = createFirstTest(model, 'opentofu');
  const [createFirst, deleteFirst] = [new Set<BlockId>(), new Set<BlockId>()];
  const lists = new Set<DependencyListId>();
  model.instances.forEach(({ block, storedDependencies }, id) => {
    const planned = plannedOf(model, id);
    const isCreateFirst =
      planned.action === 'replace' ? planned.createFirst : isDeclared(block) || createFirst.has(block);
    if (isCreateFirst) createFirst.add(block);
    else if (planned.action === 'replace') deleteFirst.add(block);
    if (isCreateFirst && storedDependencies !== null) lists.add(storedDependencies);
  });
  // The flag must have spread to their dependencies.
  for (const list of lists) for (const block of at(model.dependencyLists, list)) createFirst.add(block);
  return { createFirst, deleteFirst };
});

/** Whether a delete comes after the changes around it. For a plain delete, only a raw state knows. */
function guessStoredCreateFirst(model: Model, assumptions: Assumptions, id: InstanceId): boolean {
  const { block, storedDependencies } = at(model.instances, id);
  return assumptions.ask(`create-first:${at(model.blocks, block).address}`, id, () => {
    const dependencies = storedDependencies === null ? [] : at(model.dependencyLists, storedDependencies);
    // Had it been create-first, what it depends on would be too, or else the plan would be cyclic.
    const isRuledOut = [block, ...dependencies].some((one) => signs(model).deleteFirst.has(one));
    const suggested = !isRuledOut && signs(model).createFirst.has(block);
    return {
      kind: 'stored-create-first',
      suggested,
      rationale: { rule: suggested ? 'flag-spreads' : 'no-sign-of-flag' },
      settledBy: 'binary-plan',
    };
  }).answer;
}
