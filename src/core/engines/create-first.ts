import type { BlockGraph } from '../model/block-graph';
import type { BlockId, Model } from '../model/model';
import { at } from '../base/collections';
import { reach } from '../base/graph';

/** On both engines `create_before_destroy` spreads to all that a block waits for, and overrides an explicit `false`. */
export function spreadCreateFirst(model: Model, graph: BlockGraph, also: readonly BlockId[] = []): Set<BlockId> {
  const declared = [...model.blocks.keys()].filter((id) => at(model.blocks, id).declaresCreateFirst);
  return reach([...declared, ...also], graph.waitsOf);
}
