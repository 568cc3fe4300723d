/** The dependency lists that order the deletes. */
import { at, remember } from '../../base/collections';
import { reach, type Neighbours } from '../../base/graph';
import { BlockGraph } from '../../model/block-graph';
import type { Model } from '../../model/model';
import type { BlockId, Instance } from '../../model/stack';
import type { InstanceNode, Nodes } from './nodes';

const NONE: BlockId[] = [];

export class DependencyLists {
  private readonly liveLists = new Map<string, BlockId[]>();
  private readonly reachable: Map<BlockId, BlockId[]>;
  private readonly firmlyReachable: Map<BlockId, BlockId[]>;
  private readonly firmSets = new Map<BlockId[], Set<BlockId>>();

  constructor(
    private readonly model: Model,
    private readonly nodes: Nodes,
  ) {
    const deposed = new Set(
      model.instances.flatMap((instance) => (instance.deposed === undefined ? [] : instance.address)),
    );
    for (const { address, storedDependencies: list, deposed: key } of deposed.size ? model.instances : []) {
      if (key === undefined && list !== null && deposed.has(address))
        this.liveLists.set(address, at(model.dependencyLists, list));
    }
    this.reachable = this.findReachable(new BlockGraph(model.blocks));
    const isAnyInferred =
      this.reachable.size > 0 && model.blocks.some(({ links }) => links.some(({ inferred }) => inferred));
    const firmBlocks = isAnyInferred
      ? model.blocks.map((block) => ({ ...block, links: block.links.filter(({ inferred }) => !inferred) }))
      : null;
    this.firmlyReachable = firmBlocks ? this.findReachable(new BlockGraph(firmBlocks)) : this.reachable;
  }

  /** A deposed object borrows the current object's list. With no object yet, the configuration stands in. */
  of({ instance, planned }: InstanceNode): BlockId[] {
    if (instance.deposed !== undefined) return this.liveLists.get(instance.address) ?? NONE;
    if (instance.storedDependencies !== null) return at(this.model.dependencyLists, instance.storedDependencies);
    return planned.action === 'delete' ? NONE : (this.reachable.get(instance.block) ?? NONE);
  }

  isInferred(instance: Instance, dependency: BlockId): boolean {
    if (instance.storedDependencies !== null || this.firmlyReachable === this.reachable) return false;
    const firm = this.firmlyReachable.get(instance.block) ?? NONE;
    return !remember(this.firmSets, firm, () => new Set(firm)).has(dependency);
  }

  /** For each block with a new instance, the blocks that it reaches and that have something to delete. */
  private findReachable(graph: BlockGraph): Map<BlockId, BlockId[]> {
    const { applies, removals } = this.nodes;
    const found = new Map<BlockId, BlockId[]>();
    const hasNew = (block: BlockId): boolean =>
      applies.get(block)?.some(({ instance }) => instance.storedDependencies === null) ?? false;
    if (!removals.size || ![...applies.keys()].some(hasNew)) return found;

    // Stopping at blocks that are done already keeps a long chain of new resources linear.
    const untilDone: Neighbours = (node) => (found.has(node) ? NONE : graph.waitsOf(node));
    for (const block of graph.components().order.filter(hasNew)) {
      const met = [...reach(graph.waitsOf(block), untilDone)];
      const list = new Set([
        ...met.filter((node) => removals.has(node)),
        ...met.flatMap((node) => found.get(node) ?? NONE),
      ]);
      found.set(block, [...list]);
    }
    return found;
  }
}
