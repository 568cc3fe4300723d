import { at, remember } from '../base/collections';
import { reach } from '../base/graph';
import type { BlockId, Stack } from '../model/stack';

/** The addresses of the blocks whose values can flow to the one at this address, directly or not. */
export type SourcesOf = (reader: string) => Set<string>;

function blocksReadBy({ blocks, instances, dependencyLists }: Stack, start: BlockId): Set<BlockId> {
  const reached = reach([start], (id) =>
    at(blocks, id).links.flatMap(({ role, to }) => (role === 'depends_on' ? [] : to)),
  );
  // Where the plan hides an expression, the dependencies stored in the state are the only evidence.
  if ([...reached].some((id) => at(blocks, id).definedBy === 'none')) {
    for (const list of new Set(at(blocks, start).instances.map((id) => at(instances, id).storedDependencies)))
      for (const id of dependencyLists[list ?? -1] ?? []) reached.add(id);
  }
  reached.delete(start);
  return reached;
}

export function createSourcesOf(stack: Stack): SourcesOf {
  const idByAddress = new Map(stack.blocks.map((block, id) => [block.address, id]));
  const known = new Map<string, Set<string>>();
  return (reader) =>
    remember(known, reader, () => {
      const start = idByAddress.get(reader);
      return new Set(
        Array.from(start === undefined ? [] : blocksReadBy(stack, start), (id) => at(stack.blocks, id).address),
      );
    });
}
