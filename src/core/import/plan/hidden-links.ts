/** Recovers, from the dependency lists in the prior state, the references that plan JSON leaves out. */
import { pushTo, unique } from '../../base/collections';
import { reach } from '../../base/graph';
import { isListOfObjects } from '../../base/json';
import { BlockGraph, isConfigured, isHiddenLocal } from '../../model/block-graph';
import type { BlockId } from '../../model/stack';
import type { Draft } from '../draft';
import { isKept } from '../records';
import { Visibility, type Readable } from './readable';

export class HiddenLinks {
  /** What each local that the plan hides may read, and each data source's hidden blocks. Absent when nothing can be told. */
  readonly behind = new Map<BlockId, Readable[]>();
  /** For each block, the stored dependencies that no visible reference explains, the nearest first. */
  readonly unexplained = new Map<BlockId, BlockId[]>();
  /** For each local that the plan hides, the blocks that its readers would depend on even if it read nothing. */
  readonly namedByDependsOn = new Map<BlockId, Set<BlockId>>();
  private readonly stored = new Map<BlockId, Set<BlockId>>();
  private readonly graph: BlockGraph;

  constructor(private readonly draft: Draft) {
    this.graph = new BlockGraph(draft.blocks);
    draft.blocks.forEach((block, id) => {
      const list = block.kind === 'resource' ? this.freshestList(id) : undefined;
      if (list) this.stored.set(id, new Set(list));
    });
    this.linkUnstored();
    for (const id of this.stored.keys()) {
      const entries = this.findUnexplained(id);
      if (entries.length) this.unexplained.set(id, entries);
    }
  }

  /** An unchanged instance stores exactly the new dependencies; a changing one keeps the old ones too. */
  private freshestList(block: BlockId): BlockId[] | undefined {
    const { draft } = this;
    const existing = draft.block(block).instances.filter((id) => {
      const instance = draft.instance(id);
      return isKept(instance) && instance.storedDependencies !== null && !instance.unlisted;
    });
    const freshest = existing.find((id) => draft.instance(id).action === 'no-op') ?? existing[0];
    return freshest === undefined ? undefined : draft.storedDependenciesOf(freshest);
  }

  /** What has no stored list of its own can read only what every existing resource that reaches it depends on. */
  private linkUnstored(): void {
    const { draft, graph } = this;
    const hidden = [...draft.blocks.keys()].filter((id) => isHiddenLocal(draft.block(id)) || this.hasHiddenBlocks(id));
    if (!hidden.length) return;
    const waiters = new Map<number, number[]>();
    for (let node = 0; node < graph.size; node++) for (const to of graph.waitsOf(node)) pushTo(waiters, to, node);
    // A list that names a block covers all that the block reads, even if the way to that block is hidden.
    const covering = new Map<BlockId, Set<BlockId>>();
    for (const list of this.stored.values())
      for (const entry of list) if (list.size < (covering.get(entry)?.size ?? Infinity)) covering.set(entry, list);

    const visibility = new Visibility(draft);
    const awaited = new Map<BlockId, BlockId[]>();
    for (const id of hidden) {
      const users = reach([id], (node) => (this.stored.has(node) ? [] : (waiters.get(node) ?? [])));
      const [first, ...others] = unique(
        [...users].flatMap((node) => this.stored.get(node) ?? covering.get(node) ?? []),
      );
      if (!first) continue;
      const shared = [...first].filter((entry) => !users.has(entry) && others.every((list) => list.has(entry)));
      awaited.set(id, shared);
      this.behind.set(
        id,
        shared.flatMap((entry) => visibility.of(entry, draft.block(id).module)),
      );
      const named = [...users].flatMap((node) => (this.stored.has(node) ? this.dependsOnOf(node) : []));
      this.namedByDependsOn.set(id, new Set(named));
    }
    for (const [id, shared] of awaited) {
      const present = shared.filter((entry) => isConfigured(draft.block(entry)));
      for (const entry of this.nearestOf(present)) this.link(id, entry);
    }
  }

  /** A data source has more nested blocks than plan JSON has expressions for, so some are `dynamic`. */
  private hasHiddenBlocks(id: BlockId): boolean {
    const { kind, definedBy, instances, written } = this.draft.block(id);
    if (kind !== 'data' || definedBy !== 'plan') return false;
    return instances.some((one) =>
      Object.entries(this.draft.valuesOf(one).after ?? {}).some(
        ([name, value]) => isListOfObjects(value) && !written.includes(name),
      ),
    );
  }

  /** Its own, and those of the modules around it. */
  private dependsOnOf(id: BlockId): BlockId[] {
    const { links, module } = this.draft.block(id);
    const named = links.flatMap(({ to, role }) => (role === 'depends_on' ? to : []));
    return module === null ? named : [...named, ...this.dependsOnOf(module)];
  }

  private findUnexplained(block: BlockId): BlockId[] {
    const missing = new Set(this.stored.get(block));
    // Stops as soon as all is explained, so that a deep chain costs no more than its lists.
    reach([block], (node) => {
      missing.delete(node);
      return missing.size ? this.graph.waitsOf(node) : [];
    });
    return missing.size
      ? this.nearestOf([...(this.stored.get(block) ?? [])]).filter((entry) => missing.has(entry))
      : [];
  }

  /** The entries that no other entry depends on. */
  nearestOf(entries: readonly BlockId[]): BlockId[] {
    const listOf = (block: BlockId): Iterable<BlockId> => {
      const first = this.draft.block(block).instances[0];
      return this.stored.get(block) ?? (first === undefined ? [] : this.draft.storedDependenciesOf(first));
    };
    const implied = new Set<BlockId>();
    const nearest: BlockId[] = [];
    const depths = new Map(entries.map((entry) => [entry, [...listOf(entry)].length]));
    for (const [entry] of [...depths].toSorted((a, b) => b[1] - a[1])) {
      if (implied.has(entry)) continue;
      nearest.push(entry);
      for (const further of listOf(entry)) implied.add(further);
    }
    return nearest;
  }

  link(from: BlockId, to: BlockId, role: 'hidden' | 'trigger' = 'hidden'): void {
    const { links } = this.draft.block(from);
    if (from !== to && !links.some((link) => link.to === to && link.role === role)) {
      links.push({ to, role, inferred: true });
    }
  }

  /** A configuration that was planned has no cycle, so an inferred link that closes one is wrong. */
  dropLinksOnCycles(): void {
    const { componentOf } = new BlockGraph(this.draft.blocks).components();
    this.draft.blocks.forEach((block, id) => {
      block.links = block.links.filter(({ to, inferred }) => !inferred || componentOf[id] !== componentOf[to]);
    });
  }
}
