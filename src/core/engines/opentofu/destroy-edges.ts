/** The edges that order deletes against each other and against creates and updates. */
import { at, groupBy, perObject, pushTo, remember } from '../../base/collections';
import type { Model } from '../../model/model';
import type { BlockId, InstanceId } from '../../model/stack';
import type { Certainty, StepIndex, Wait, WaitRule } from '../run';
import { weaker, type StepGraph } from '../step-graph';
import { DependencyLists } from './dependency-lists';
import { isForgotten, type InstanceNode, type Nodes } from './nodes';

export interface DestroyOptions {
  isCreateFirst(id: InstanceId): boolean;
  /** Edges between two provider configurations, keyed `<dependent> <dependency> <rule>`, that are left out. */
  dropped?: ReadonlySet<string>;
  /** Collects those edges, each of which the engine drops if it closes a cycle. */
  crossings?: Map<Wait, string>;
}

/** One end of an edge. A guessed flag makes the direction of its edges a guess. */
interface End extends InstanceNode {
  certainty: Certainty;
}

function endOf({ id, instance, planned, step }: InstanceNode, certainty: Certainty = 'guaranteed'): End {
  return { id, instance, planned, step, certainty };
}

type EndsByBlock = Map<BlockId, End[]>;

export class DestroyEdges {
  private readonly lists: DependencyLists;
  private readonly creators: EndsByBlock = new Map();
  private readonly deletes: EndsByBlock = new Map();
  private readonly earlyDeletes: EndsByBlock = new Map();
  private readonly lateDeletes: EndsByBlock = new Map();
  private readonly byModule = perObject((ends: End[]) => groupBy(ends, ({ instance }) => instance.moduleAddress));
  /** By the ends that they stand for: joins that wait for all of them, and joins that all of them wait for. */
  private readonly gatherers = new Map<End[], StepIndex>();
  private readonly holders = new Map<End[], StepIndex>();

  constructor(
    private readonly graph: StepGraph,
    private readonly model: Model,
    private readonly nodes: Nodes,
    private readonly options: DestroyOptions,
  ) {
    this.lists = new DependencyLists(model, nodes);
    for (const [block, applies] of nodes.applies) {
      for (const node of applies) if (!node.inert) pushTo(this.creators, block, endOf(node));
    }
    for (const [block, removals] of nodes.removals) for (const removal of removals) this.addDelete(block, removal);
  }

  /** OpenTofu gives a forget no destroy edges; Terraform orders it like a delete. */
  private addDelete(block: BlockId, node: InstanceNode): void {
    const { id, planned } = node;
    if (isForgotten(planned) && (this.model.plan?.tool !== 'Terraform' || planned.action === 'replace')) return;
    pushTo(this.deletes, block, endOf(node));
    if (planned.action === 'forget') return;
    const end = endOf(node, planned.createFirst === undefined ? 'inferred' : 'guaranteed');
    pushTo(this.options.isCreateFirst(id) ? this.lateDeletes : this.earlyDeletes, block, end);
  }

  add(): void {
    this.orderWithinAddresses();
    // A create or update waits until what it used, or will use, is gone; a create-first object outlives it instead.
    this.forEachCohort(this.creators, (cohort) => {
      this.waitFor(cohort, this.earlyDeletes, 'old-dependency-gone');
      this.holdBack(cohort, this.lateDeletes, 'outlives-users');
    });
    this.forEachCohort(this.deletes, (cohort) => this.holdBack(cohort, this.deletes, 'dependents-deleted-first', true));
    // A dependency is not created, or even updated, until a dying dependent is gone, unless that one is create-first.
    this.forEachCohort(this.earlyDeletes, (cohort) =>
      this.holdBack(cohort, this.creators, 'dying-dependent-gone', true),
    );
    this.forEachCohort(this.lateDeletes, (cohort) =>
      this.waitFor(cohort, this.creators, 'outlives-dependencies', true),
    );
  }

  private orderWithinAddresses(): void {
    for (const [block, removals] of this.nodes.removals) {
      const applies = new Map(this.nodes.applies.get(block)?.map(({ instance, step }) => [instance.address, step]));
      for (const { id, instance, planned, step } of removals) {
        const apply = applies.get(instance.address);
        if (apply === undefined) continue;
        if (this.options.isCreateFirst(id) || isForgotten(planned))
          this.graph.wait(step, apply, 'create-before-delete');
        else this.graph.wait(apply, step, 'delete-before-create');
      }
    }
  }

  private forEachCohort(endsByBlock: EndsByBlock, visit: (cohort: Cohort) => void): void {
    for (const [block, ends] of endsByBlock) {
      for (const [list, members] of groupBy(ends, (end) => this.lists.of(end))) visit({ block, list, members });
    }
  }

  private waitFor(cohort: Cohort, targets: EndsByBlock, rule: WaitRule, mayCross = false): void {
    this.forEachPair(cohort, targets, mayCross && 'dying-dependent-gone', (members, ends, certainty) =>
      this.connect(this.holderOf(members), this.gathererOf(ends), rule, certainty),
    );
  }

  private holdBack(cohort: Cohort, targets: EndsByBlock, rule: WaitRule, mayCross = false): void {
    this.forEachPair(cohort, targets, mayCross && rule, (members, ends, certainty) =>
      this.connect(this.holderOf(ends), this.gathererOf(members), rule, certainty),
    );
  }

  /** Within one module, only the instances of the same module instance are paired. */
  private forEachPair(
    { block, list, members }: Cohort,
    targets: EndsByBlock,
    crossingRule: WaitRule | false,
    pair: (members: End[], ends: End[], certainty: Certainty) => Wait,
  ): void {
    const own = at(this.model.blocks, block);
    for (const dependency of list) {
      const ends = dependency === block ? undefined : targets.get(dependency);
      if (!ends) continue;
      const other = at(this.model.blocks, dependency);
      const crossing =
        crossingRule && own.provider !== other.provider ? `${block} ${dependency} ${crossingRule}` : null;
      if (crossing && this.options.dropped?.has(crossing)) continue;
      const certainty = this.lists.isInferred(at(members, 0).instance, dependency) ? 'inferred' : 'guaranteed';
      const add = (some: End[], others: End[] | undefined): void => {
        const wait = others && pair(some, others, certainty);
        if (wait && crossing) this.options.crossings?.set(wait, crossing);
      };
      if (own.module !== other.module) add(members, ends);
      else
        for (const [moduleAddress, some] of this.byModule(members)) add(some, this.byModule(ends).get(moduleAddress));
    }
  }

  private connect(waiter: Joint, awaited: Joint, rule: WaitRule, certainty: Certainty): Wait {
    return this.graph.wait(
      waiter.step,
      awaited.step,
      rule,
      weaker(certainty, weaker(waiter.certainty, awaited.certainty)),
    );
  }

  private gathererOf(ends: End[]): Joint {
    return this.jointOf(ends, this.gatherers, (join, { step, certainty }) =>
      this.graph.wait(join, step, 'through', certainty),
    );
  }

  private holderOf(ends: End[]): Joint {
    return this.jointOf(ends, this.holders, (join, { step, certainty }) =>
      this.graph.wait(step, join, 'through', certainty),
    );
  }

  /** Many ends meet in one join, so that the edges between two blocks do not multiply. */
  private jointOf(ends: End[], joins: Map<End[], StepIndex>, tie: (join: StepIndex, end: End) => void): Joint {
    if (ends.length === 1) return at(ends, 0);
    const step = remember(joins, ends, () => {
      const join = this.graph.addJoin(at(this.model.blocks, at(ends, 0).instance.block).name);
      for (const end of ends) tie(join, end);
      return join;
    });
    return { step, certainty: 'guaranteed' };
  }
}

type Joint = Pick<End, 'step' | 'certainty'>;

/** Nodes of one block that have the same dependency list. */
interface Cohort {
  block: BlockId;
  list: BlockId[];
  members: End[];
}
