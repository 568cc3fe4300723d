/** What a value in a module can come from: its own blocks, its arguments and its children's outputs. Not `depends_on`. */
import { groupBy, isFirstVisit, pushTo, remember } from '../../base/collections';
import type { Reference } from '../../input/configuration';
import { isHiddenLocal } from '../../model/block-graph';
import type { BlockId } from '../../model/stack';
import type { Draft } from '../draft';
import { targetOf } from './blocks';

export interface Readable {
  block: BlockId;
  /** Null for any. */
  attribute: string | null;
  /** How many further hidden locals it would have to pass through. */
  distance: number;
}

type Module = BlockId | null;

export function readableFinder(draft: Draft): (module: Module) => Map<BlockId, Readable[]> {
  const contents = groupBy(draft.blocks.keys(), (id) => draft.block(id).module);
  const found = new Map<Module, Map<BlockId, Readable[]>>();

  function referencesBehind(id: BlockId): [Reference[], Module] {
    const { kind, module, name } = draft.block(id);
    if (kind !== 'variable') return [draft.namedValues.get(id)?.references ?? [], module];
    const given = draft.calls.get(module ?? -1)?.arguments.find(({ at }) => at[0] === name);
    return [given?.references ?? [], module === null ? null : draft.block(module).module];
  }

  function search(start: Module): Map<BlockId, Readable[]> {
    const readable = new Map<BlockId, Readable[]>();
    const seen = new Set<string>();
    const distances = new Map([[start, 0]]);
    for (const [module, distance] of distances) {
      const names = (contents.get(module) ?? []).filter((id) => draft.block(id).kind !== 'output');
      const pending = names.map((id): [BlockId, string | null] => [id, null]);
      for (const [id, attribute] of pending) {
        const block = draft.block(id);
        if (!isFirstVisit(seen, `${id} ${attribute}`)) continue;
        if (block.type) pushTo(readable, id, { block: id, attribute, distance });
        else if (isHiddenLocal(block)) remember(distances, block.module, () => distance + 1);
        else if (block.kind === 'module')
          for (const output of draft.outputs.get(id) ?? []) pending.push([output, null]);
        else {
          const [references, writtenIn] = referencesBehind(id);
          for (const reference of references) {
            const target = targetOf(draft, reference, writtenIn);
            if (target !== undefined)
              pending.push([target, reference.kind === 'resource' ? (reference.path[0] ?? null) : null]);
          }
        }
      }
    }
    return readable;
  }

  return (module) => remember(found, module, () => search(module));
}
