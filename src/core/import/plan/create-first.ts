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
