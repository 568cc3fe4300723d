import { withoutKeys } from '../base/address';
import { remember } from '../base/collections';
import type { BlockId, Stack } from '../model/stack';

export type ReadsFrom = (reader: string, source: string) => boolean;

function blocksReadBy(model: Stack, start: BlockId): Set<BlockId> {
  const reached = new Set([start]);
  let hidden = false;
  for (const id of reached) {
    const block = model.blocks[id];
    hidden ||= block?.definedBy === 'none';
    for (const link of block?.links ?? []) if (link.role !== 'depends_on') reached.add(link.to);
  }
  if (!hidden) return reached;
  // Where the plan hides an expression, the dependencies stored in the state are the only evidence.
  const lists = new Set(model.blocks[start]?.instances.map((id) => model.instances[id]?.storedDependencies));
  for (const list of lists) {
    if (list != null) for (const id of model.dependencyLists[list] ?? []) reached.add(id);
  }
  return reached;
}

/** Tells whether values can flow from one resource to another, directly or not. */
export function createReadsFrom(model: Stack): ReadsFrom {
  const idByAddress = new Map(model.blocks.map((block, id) => [block.address, id]));
  const upstream = new Map<BlockId, Set<BlockId>>();
  return (reader, source) => {
    const from = idByAddress.get(withoutKeys(reader));
    const to = idByAddress.get(withoutKeys(source));
    if (from === undefined || to === undefined || from === to) return false;
    return remember(upstream, from, () => blocksReadBy(model, from)).has(to);
  };
}
