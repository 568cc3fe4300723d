import { perObject } from '../base/collections';
import { reach } from '../base/graph';
import { BlockGraph } from '../model/block-graph';
import type { Side } from '../model/settings';
import type { BlockId, Stack } from '../model/stack';

const declaredSpread = (startNeedsArguments: boolean): ((blocks: Stack['blocks']) => [BlockGraph, Set<BlockId>]) =>
  perObject((blocks: Stack['blocks']) => {
    const graph = new BlockGraph(blocks, startNeedsArguments);
    return [
      graph,
      reach(
        blocks.flatMap((block, id) => (block.declaresCreateFirst ? id : [])),
        graph.waitsOf,
      ),
    ];
  });

/** On pulumi-hcl a module's start waits for all its arguments, so the flag spreads further. */
const SPREADS = { opentofu: declaredSpread(false), pulumi: declaredSpread(true) };

/** `create_before_destroy` spreads to all that a block waits for, and overrides an explicit `false`. */
export function createFirstTest({ blocks }: Stack, side: Side, also: BlockId[] = []): (block: BlockId) => boolean {
  const [graph, declared] = SPREADS[side](blocks);
  const further = reach(also, (node) => (declared.has(node) ? [] : graph.waitsOf(node)));
  return (block) => declared.has(block) || further.has(block);
}
