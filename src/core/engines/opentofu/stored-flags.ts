/** Whether a delete comes after the changes around it. For a plain delete, only a raw state knows. */
import { BlockGraph } from '../../model/block-graph';
import type { BlockId, InstanceId, Model } from '../../model/model';
import { at, perObject } from '../../base/collections';
import { ADVICE, type Assumptions } from '../assumptions';
import { spreadCreateFirst } from '../create-first';

/** Blocks that are create-first, and those that the flag must have spread to. */
const likelyCreateFirst = perObject((model: Model): Set<BlockId> => {
  const blocks = spreadCreateFirst(model, new BlockGraph(model.blocks));
  const lists = new Set<number>();
  for (const { block, action, createFirst, storedDependencies } of model.instances) {
    const isCreateFirst = action === 'replace' ? createFirst : blocks.has(block);
    if (isCreateFirst) blocks.add(block);
    if (isCreateFirst && storedDependencies !== null) lists.add(storedDependencies);
  }
  for (const list of lists) for (const block of at(model.dependencyLists, list)) blocks.add(block);
  return blocks;
});

const replacedDeleteFirst = perObject(
  (model: Model) =>
    new Set(
      model.instances.flatMap(({ action, createFirst, block }) => (action === 'replace' && !createFirst ? block : [])),
    ),
);

export function guessStoredCreateFirst(model: Model, assumptions: Assumptions, id: InstanceId): boolean {
  const { block, storedDependencies } = at(model.instances, id);
  return assumptions.ask(`create-first:${at(model.blocks, block).address}`, id, () => {
    const dependencies = storedDependencies === null ? [] : at(model.dependencyLists, storedDependencies);
    // Had it been create-first, what it depends on would be too, or else the plan would be cyclic.
    const isRuledOut = [block, ...dependencies].some((one) => replacedDeleteFirst(model).has(one));
    const suggested = !isRuledOut && likelyCreateFirst(model).has(block);
    const why = suggested
      ? 'It shares its block with a create-first resource, or one depends on it.'
      : 'Nothing in the plan points to create_before_destroy, and plan JSON does not carry the stored flag.';
    return {
      kind: 'stored-create-first',
      topic: 'create_before_destroy',
      suggested,
      why,
      settledBy: ADVICE.binaryPlan,
    };
  }).answer;
}
