/** Whether a delete comes after the changes around it. For a plain delete, only a raw state knows. */
import { at, perObject } from '../../base/collections';
import { plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { BlockId, DependencyListId, InstanceId } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { createFirstTest } from '../create-first';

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

export function guessStoredCreateFirst(model: Model, assumptions: Assumptions, id: InstanceId): boolean {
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
