/** The edges that the configuration makes: references, modules, providers and checks. */
import { at, groupBy, perObject, remember } from '../../base/collections';
import { BlockGraph, isConfigured } from '../../model/block-graph';
import type { Model } from '../../model/model';
import type { BlockId, Link } from '../../model/stack';
import type { StepIndex } from '../run';
import { certaintyOf, ruleOf, type StepGraph } from '../step-graph';
import type { InstanceNode, Nodes } from './nodes';

const NO_NODES: InstanceNode[] = [];

export class ReferenceEdges {
  /** One pass-through node for each block, shared by all module instances. */
  private readonly expands: StepIndex[];
  private readonly closes = new Map<BlockId, StepIndex>();
  private readonly joins = new Map<InstanceNode[], StepIndex>();
  private readonly byKey = perObject((nodes: InstanceNode[]) => groupBy(nodes, ({ instance }) => instance.key));
  private readonly byModule = perObject((nodes: InstanceNode[]) =>
    groupBy(nodes, ({ instance }) => instance.moduleAddress),
  );
  private readonly blocks: BlockGraph;
  private readonly isTerraform: boolean;

  constructor(
    private readonly graph: StepGraph,
    private readonly model: Model,
    private readonly nodes: Nodes,
  ) {
    this.blocks = new BlockGraph(model.blocks);
    this.isTerraform = model.plan?.tool === 'Terraform';
    this.expands = model.blocks.map(({ address }) => graph.addJoin(address));
    model.blocks.forEach(({ kind, address }, id) => {
      if (kind === 'module') this.closes.set(id, graph.addJoin(`${address} (close)`));
    });
  }

  add(): void {
    this.model.blocks.forEach((block, id) => {
      const applies = this.nodes.applies.get(id) ?? NO_NODES;
      if (isConfigured(block) || applies.length) this.addReferences(at(this.expands, id), id, null);
      this.addApplyNodes(id, applies);
      this.addModuleExit(id);
      if (block.provider === null) return;
      for (const { step } of this.nodes.removals.get(id) ?? [])
        this.graph.wait(step, at(this.expands, block.provider), 'provider');
    });
    this.addCheckReads();
    if (!this.isTerraform) this.prune();
  }

  /**
   * Terraform ties every instance to its block's node. OpenTofu does so only outside repeated modules, so there an
   * instance waits for the instances of its own module instance alone.
   */
  private addApplyNodes(block: BlockId, applies: InstanceNode[]): void {
    for (const [moduleAddress, members] of this.byModule(applies)) {
      let references = at(this.expands, block);
      if (!this.isTerraform && moduleAddress.includes('[')) {
        references = this.graph.addJoin('references');
        this.addReferences(references, block, moduleAddress);
      }
      for (const { step } of members) this.graph.wait(step, references);
    }
  }

  private addReferences(waiter: StepIndex, id: BlockId, moduleAddress: string | null): void {
    const { links, module, provider } = at(this.model.blocks, id);
    for (const link of links) {
      for (const target of this.targetsOf(link, moduleAddress, module))
        this.graph.wait(waiter, target, ruleOf(link), certaintyOf(link));
    }
    if (module !== null) this.graph.wait(waiter, at(this.expands, module), 'module');
    if (provider !== null) this.graph.wait(waiter, at(this.expands, provider), 'provider');
  }

  /** Instances are never paired by index. A literal key picks its instance only if that one has a node. */
  private targetsOf({ to, key }: Link, moduleAddress: string | null, module: BlockId | null): StepIndex[] {
    const close = this.closes.get(to);
    if (close !== undefined) {
      const outputs = this.blocks.contentsOf(to).filter((id) => at(this.model.blocks, id).kind === 'output');
      return [close, ...outputs.map((id) => at(this.expands, id))];
    }
    const all = this.nodes.applies.get(to) ?? NO_NODES;
    const keyed = key === undefined ? undefined : this.byKey(all).get(key);
    const skipsOtherInstances = moduleAddress !== null && at(this.model.blocks, to).module === module;
    const awaited = skipsOtherInstances ? this.byModule(keyed ?? all).get(moduleAddress) : (keyed ?? all);
    return [...(keyed ? [] : [at(this.expands, to)]), ...(awaited?.length ? [this.joinOf(awaited)] : [])];
  }

  private joinOf(nodes: InstanceNode[]): StepIndex {
    if (nodes.length === 1) return at(nodes, 0).step;
    return remember(this.joins, nodes, () => {
      const join = this.graph.addJoin(`all of ${at(this.model.blocks, at(nodes, 0).instance.block).address}`);
      for (const { step } of nodes) this.graph.wait(join, step);
      return join;
    });
  }

  /** A module closes after everything in it except the deletes. */
  private addModuleExit(call: BlockId): void {
    const close = this.closes.get(call);
    if (close === undefined) return;
    this.graph.wait(close, at(this.expands, call));
    for (const id of this.blocks.contentsOf(call)) {
      this.graph.wait(close, this.closes.get(id) ?? at(this.expands, id));
      const applies = this.nodes.applies.get(id);
      if (applies) this.graph.wait(close, this.joinOf(applies));
    }
  }

  /** A data source in a `check` block is read after all creates and updates, but not after the deletes. */
  private addCheckReads(): void {
    const applies = [...this.nodes.applies.values()].flat();
    const isInCheck = ({ instance, planned }: InstanceNode): boolean =>
      planned.actionReason === 'read_because_check_nested' || !!at(this.model.blocks, instance.block).inCheck;
    const reads = applies.filter(isInCheck);
    const managed = reads.length
      ? applies.filter(({ instance }) => at(this.model.blocks, instance.block).kind === 'resource')
      : [];
    if (managed.length) for (const { step } of reads) this.graph.wait(step, this.joinOf(managed), 'check');
  }

  /** OpenTofu drops, without reconnecting it, each pass-through node that only a module's close waits for. */
  private prune(): void {
    const { steps } = this.graph;
    const closes = new Set(this.closes.values());
    const waiters = new Int32Array(steps.length);
    steps.forEach(({ waits }, index) => {
      if (!closes.has(index)) for (const { on } of waits) waiters[on]!++;
    });
    const prunable = new Set(
      this.expands.filter((_, id) => {
        const { kind, module } = at(this.model.blocks, id);
        return kind !== 'provider' && !(kind === 'output' && module === null);
      }),
    );
    const unused = [...prunable].filter((index) => !waiters[index]);
    for (const index of unused) {
      for (const { on } of at(steps, index).waits.splice(0)) {
        if (--waiters[on]! === 0 && prunable.has(on)) unused.push(on);
      }
    }
  }
}
