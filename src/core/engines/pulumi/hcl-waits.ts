/** How pulumi-hcl orders registrations. */
import { at, groupBy, perObject, remember } from '../../base/collections';
import { BlockGraph } from '../../model/block-graph';
import { instancesByModule } from '../../model/lookup';
import type { BlockId, InstanceId, Link } from '../../model/stack';
import type { StepIndex, Wait } from '../run';
import { certaintyOf, ruleOf } from '../step-graph';
import type { Simulation } from './simulation';

/** Gives the waits of a module's start for its arguments, which give way if they close a cycle. */
export function addHclWaits(simulation: Simulation): ReadonlySet<Wait> {
  const waits = new HclWaits(simulation);
  for (const [id, { registers }] of simulation.registrations) waits.addWaits(registers, id);
  return waits.argumentWaits;
}

class HclWaits {
  readonly argumentWaits = new Set<Wait>();
  private readonly joins = new Map<string, StepIndex>();
  private readonly unfilled: (() => void)[] = [];
  private readonly blocks: BlockGraph;
  private readonly byKey = perObject((ids: InstanceId[]) =>
    groupBy(ids, (id) => at(this.context.model.instances, id).key),
  );

  constructor(private readonly context: Simulation) {
    this.blocks = new BlockGraph(context.model.blocks);
  }

  addWaits(registration: StepIndex, id: InstanceId): void {
    const { block, moduleAddress } = at(this.context.model.instances, id);
    this.context.graph.wait(registration, this.ready(block, moduleAddress));
    for (let fill = this.unfilled.pop(); fill; fill = this.unfilled.pop()) fill();
  }

  /** All that a block waits for in one module instance. Its instances share this, and then run in parallel. */
  private ready(id: BlockId, moduleAddress: string | null): StepIndex {
    const { graph, model } = this.context;
    const { address, links, module, provider, kind } = at(model.blocks, id);
    return this.join(`${id} ready ${moduleAddress}`, address, (join) => {
      for (const link of links) {
        // A variable's validations delay nothing.
        if (kind !== 'variable' || link.role === 'value') this.addLink(join, link, moduleAddress, module);
      }
      if (module !== null) graph.wait(join, this.ready(module, null), 'module');
      if (provider !== null) graph.wait(join, this.ready(provider, null), 'provider');
      // A module starts only once every argument is ready, and all its instances share that start.
      // Where that would close a cycle it starts without the argument, and only the variable's readers wait for it.
      for (const inner of kind === 'module' ? this.blocks.contentsOf(id) : []) {
        const variable = at(model.blocks, inner);
        if (variable.kind !== 'variable') continue;
        for (const link of variable.links)
          if (link.role === 'value') this.argumentWaits.add(this.addLink(join, link, null, module));
      }
    });
  }

  /** `moduleAddress` is null where the reference is written in something that all module instances share. */
  private addLink(join: StepIndex, link: Link, moduleAddress: string | null, module: BlockId | null): Wait {
    return this.context.graph.wait(join, this.targetOf(link, moduleAddress, module), ruleOf(link), certaintyOf(link));
  }

  private targetOf({ to, key, role }: Link, moduleAddress: string | null, module: BlockId | null): StepIndex {
    const target = at(this.context.model.blocks, to);
    if (target.kind === 'module') return this.wholeModule(to);
    if (!target.type) return this.ready(to, target.kind === 'local' && target.module === null ? '' : null);
    if (moduleAddress === null || role === 'trigger' || target.module !== module) return this.withUpstream(to);
    const siblings = instancesByModule(this.context.model, to).get(moduleAddress) ?? [];
    // A literal key waits for that instance alone, however its siblings change.
    const chosen = key === undefined ? undefined : this.byKey(siblings).get(key);
    return this.join(`${to} done ${moduleAddress} ${chosen}`, target.address, (join) => {
      this.context.graph.wait(join, this.ready(to, moduleAddress));
      this.waitForAll(join, chosen ?? siblings);
    });
  }

  /** From a module call, an output or a local in a module, a reference waits for the block and all blocks that it names. */
  private withUpstream(id: BlockId): StepIndex {
    const { graph, model } = this.context;
    const { address, instances, links } = at(model.blocks, id);
    return this.join(`${id} wide`, address, (join) => {
      this.waitForAll(join, instances);
      if (!instances.length) graph.wait(join, this.ready(id, null));
      for (const link of links) {
        if (at(model.blocks, link.to).type) graph.wait(join, this.withUpstream(link.to), 'through', certaintyOf(link));
      }
    });
  }

  private wholeModule(call: BlockId): StepIndex {
    const { graph, model } = this.context;
    return this.join(`${call} whole`, at(model.blocks, call).address, (join) => {
      graph.wait(join, this.ready(call, null));
      for (const id of this.blocks.contentsOf(call)) {
        const { kind, type } = at(model.blocks, id);
        graph.wait(
          join,
          kind === 'module' ? this.wholeModule(id) : type ? this.withUpstream(id) : this.ready(id, null),
        );
      }
    });
  }

  private waitForAll(join: StepIndex, instances: readonly InstanceId[]): void {
    for (const id of instances) {
      const returned = this.context.registrations.get(id)?.returns;
      if (returned !== undefined) this.context.graph.wait(join, returned);
    }
  }

  /** Filled later, so that a deep configuration does not deepen the stack. */
  private join(key: string, name: string, fill: (join: StepIndex) => void): StepIndex {
    return remember(this.joins, key, () => {
      const join = this.context.graph.addJoin(name);
      this.unfilled.push(() => fill(join));
      return join;
    });
  }
}
