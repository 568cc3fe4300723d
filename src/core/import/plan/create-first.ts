import { reach } from '../../base/graph';
import { BlockGraph } from '../../model/block-graph';
import type { Draft } from '../draft';

/**
 * Without the sources, a create-first replacement is taken to be declared on the blocks that no other explains:
 * the flag spreads to dependencies, so the rest may only have inherited it.
 */
export function guessDeclaredCreateFirst(draft: Draft): void {
  const graph = new BlockGraph(draft.blocks);
  const createFirst = [...draft.blocks.keys()].filter((id) => {
    const { declaresCreateFirst, instances } = draft.block(id);
    return (
      declaresCreateFirst ||
      instances.some((one) => draft.instance(one).action === 'replace' && draft.instance(one).createFirst)
    );
  });
  const inherited = reach(createFirst.flatMap(graph.waitsOf), graph.waitsOf);
  for (const id of createFirst) {
    if (draft.block(id).definedBy !== 'sources') draft.block(id).declaresCreateFirst = !inherited.has(id);
  }
}

/** Any block that plan JSON describes may have the flag, unless something that it depends on is replaced delete-first. */
export function markPossibleHeirs(draft: Draft): void {
  const { blocks } = draft;
  const [graph, onPulumi] = [new BlockGraph(blocks), new BlockGraph(blocks, true)];
  const ruledOut = new Set<number>();
  for (const node of graph.components().order) {
    const isDeleteFirst = blocks[node]?.instances.some(
      (id) => draft.instance(id).action === 'replace' && !draft.instance(id).createFirst,
    );
    if (isDeleteFirst || graph.waitsOf(node).some((other) => ruledOut.has(other))) ruledOut.add(node);
  }
  const suspects = blocks.flatMap(({ kind, definedBy }, id) =>
    kind === 'resource' && definedBy === 'plan' && !ruledOut.has(id) ? id : [],
  );
  const starts = [...reach(suspects, graph.waitsOf)].filter((node) => blocks[node]?.kind === 'module');
  for (const node of reach(starts, onPulumi.waitsOf)) {
    const block = blocks[node];
    if (block?.kind === 'resource') block.mayInheritCreateFirst = true;
  }
}
