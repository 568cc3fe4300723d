/** What a value in a module can come from: its own blocks, its arguments and its children's outputs. Not `depends_on`. */
import {
  groupBy,
  isFirstVisit,
  perObject,
  pushTo,
  remember,
  rememberPair,
  type PairCache,
} from '../../base/collections';
import type { ModuleCall, Reference } from '../../input/configuration';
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

const argumentsByName = perObject((call: ModuleCall) => new Map(call.arguments.map((read) => [read.at[0], read])));

export class Visibility {
  /** By block: the modules that see it with no hidden local on the way. */
  private readonly seenFrom = new Map<BlockId, { module: Module; attribute: string | null }[]>();
  /** By module: those whose hidden locals it sees, and so perhaps all that they see. */
  private readonly opens = new Map<Module, Set<Module>>();
  private readonly distances = new Map<Module, Map<Module, number>>();
  private readonly answers: PairCache<Module, BlockId, Readable[]> = new Map();

  constructor(private readonly draft: Draft) {
    const names = [...draft.blocks.keys()].filter((id) => draft.block(id).kind !== 'output');
    for (const [module, ids] of groupBy(names, (id) => draft.block(id).module)) this.survey(module, ids);
  }

  /** Empty if a local in the module cannot read the block. */
  of(block: BlockId, module: Module): Readable[] {
    return rememberPair(this.answers, module, block, () => {
      const distances = remember(this.distances, module, () => this.distancesFrom(module));
      const nearest = new Map<string | null, number>();
      for (const { module: other, attribute } of this.seenFrom.get(block) ?? []) {
        const distance = distances.get(other) ?? Infinity;
        if (distance < (nearest.get(attribute) ?? Infinity)) nearest.set(attribute, distance);
      }
      return Array.from(nearest, ([attribute, distance]) => ({ block, attribute, distance }));
    });
  }

  private distancesFrom(start: Module): Map<Module, number> {
    const distances = new Map([[start, 0]]);
    for (const [module, distance] of distances)
      for (const other of this.opens.get(module) ?? []) if (!distances.has(other)) distances.set(other, distance + 1);
    return distances;
  }

  private survey(module: Module, names: BlockId[]): void {
    const { draft } = this;
    const seen = new Set<string>();
    const pending = names.map((id): [BlockId, string | null] => [id, null]);
    for (const [id, attribute] of pending) {
      const block = draft.block(id);
      if (!isFirstVisit(seen, `${id} ${attribute}`)) continue;
      if (block.type) pushTo(this.seenFrom, id, { module, attribute });
      else if (isHiddenLocal(block)) remember(this.opens, module, () => new Set<Module>()).add(block.module);
      else if (block.kind === 'module') for (const output of draft.outputs.get(id) ?? []) pending.push([output, null]);
      else {
        const [references, writtenIn] = this.referencesBehind(id);
        for (const reference of references) {
          const target = targetOf(draft, reference, writtenIn);
          const read = reference.kind === 'resource' ? reference.path[0] : undefined;
          if (target !== undefined) pending.push([target, read ?? null]);
        }
      }
    }
  }

  private referencesBehind(id: BlockId): [Reference[], Module] {
    const { draft } = this;
    const { kind, module, name } = draft.block(id);
    if (kind !== 'variable' || module === null) return [draft.namedValues.get(id)?.references ?? [], module];
    const call = draft.calls.get(module);
    return [(call && argumentsByName(call).get(name)?.references) ?? [], draft.block(module).module];
  }
}
