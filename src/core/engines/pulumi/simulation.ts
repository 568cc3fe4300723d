/** Pulumi has no plan to follow: it decides each resource when it registers, so its run has to be simulated in time. */
import { at } from '../../base/collections';
import { survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import { UNTOUCHED, type Decisions } from '../decision';
import type { Playing } from '../play';
import type { Op, Step, StepIndex } from '../run';
import { Scheduler } from '../scheduler';
import { StepGraph } from '../step-graph';
import { Decider, type PulumiContext } from './decide';
import { addHclWaits } from './hcl-waits';
import type { Victim } from './probe';
import { addSdkWaits } from './sdk-waits';
import { oldState } from './state';

/** The steps of one replacement that deletes something first. They run strictly one after another. */
export interface Chain {
  root: InstanceId;
  victims: Victim[];
  /** The root's own first step, which follows the victims' deletes. */
  head: StepIndex;
}

/** A chain occupies one worker from its first step to its last. */
export function continuesChain({ waits }: Step): boolean {
  return waits.some(({ rule }) => rule === 'condemned-chain' || rule === 'delete-before-create');
}

export class Simulation {
  readonly model: Model;
  readonly graph: StepGraph;
  readonly scheduler: Scheduler;
  readonly decider: Decider;
  readonly chains: Chain[] = [];
  /** By instance: the joins at which it registers, and at which that registration returns. */
  readonly registrations = new Map<InstanceId, { registers: StepIndex; returns: StepIndex }>();

  constructor(
    private readonly context: PulumiContext,
    { parallelism, timeOf }: Playing,
  ) {
    this.model = context.model;
    this.graph = new StepGraph(this.model);
    this.decider = new Decider(context);
    const durationOf = (step: Step): number => timeOf(step).seconds;
    this.scheduler = new Scheduler(this.graph.steps, { parallelism, durationOf, keepsSlot: continuesChain });
  }

  /** The first phase: every registration, until all have returned. */
  register(): Decisions {
    const { graph, model, scheduler, registrations } = this;
    model.instances.forEach(({ address }, id) => {
      if (survives(model, id))
        registrations.set(id, { registers: graph.addJoin(address), returns: graph.addJoin(address) });
    });
    this.addWaits();
    for (let join = 2 * registrations.size; join < graph.steps.length; join++) scheduler.admit(join);
    for (const [id, { registers, returns }] of registrations) {
      scheduler.admit(registers, { rank: id, decide: () => this.onRegistration(id, registers, returns) });
    }
    scheduler.run();
    return this.decider.finish();
  }

  private addWaits(): void {
    const { graph } = this;
    // A preview names the very instances that each resource waited for.
    const followsBlocks = this.context.profile.language === 'hcl' && !this.model.plan?.program;
    const argumentWaits = followsBlocks ? addHclWaits(this) : addSdkWaits(this);
    for (const { registers, returns } of this.registrations.values()) graph.wait(returns, registers);
    // pulumi-hcl drops a module's wait for an argument where that would close a cycle, and so do we for a guess.
    if (argumentWaits && !graph.dropOnCycles((wait) => argumentWaits.has(wait))) return;
    if (!graph.dropOnCycles(({ certainty }) => certainty !== 'guaranteed')) return;
    graph.dropOnCycles(({ rule }) => rule !== 'through');
  }

  private onRegistration(id: InstanceId, registers: StepIndex, returns: StepIndex): void {
    const { graph, scheduler, decider } = this;
    const victims = decider.register(id);
    const { action, createFirst } = decider.decisions.get(id) ?? UNTOUCHED;
    if (victims) {
      graph.wait(returns, this.startReplacement(id, createFirst, victims, registers));
    } else if (action !== 'none') {
      // The engine does not make a condemned resource's create wait for its delete.
      const step = this.addStep(action === 'update' || action === 'read' ? action : 'create', id);
      graph.wait(step, registers);
      scheduler.admit(step);
      graph.wait(returns, step);
    }
    scheduler.admit(returns);
  }

  /** Create-first makes the new object and leaves the old for the final deletes. Delete-first takes its victims along. */
  private startReplacement(root: InstanceId, createFirst: boolean, victims: Victim[], registers: StepIndex): StepIndex {
    const { graph } = this;
    const deletes = victims.map(({ id }) => this.addStep('delete', id));
    const remove = createFirst ? null : this.addStep('delete', root);
    const create = this.addStep('create', root);
    const head = remove ?? create;
    // Which of these edges hold in every run is worked out afterwards, when all roots are known.
    [...deletes, head].forEach((step, place) => {
      if (place > 0) graph.wait(step, at(deletes, place - 1), 'condemned-chain', 'chance');
      else graph.wait(step, registers, 'decided-at-registration', 'chance');
    });
    graph.wait(create, registers);
    if (head !== create) graph.wait(create, head, 'delete-before-create', 'chance');
    for (const step of new Set([...deletes, head, create])) this.scheduler.admit(step);
    if (head !== create || victims.length) this.chains.push({ root, victims, head });
    return create;
  }

  addStep(op: Op, id: InstanceId): StepIndex {
    const saved = op === 'delete' ? oldState(this.model).entries.get(id) : undefined;
    const isDropped = saved?.retainOnDelete || saved?.pendingReplacement;
    const isDeleted = (other: InstanceId): boolean =>
      ['delete', 'replace'].includes(this.decider.decisions.get(other)?.action ?? '');
    const step = this.graph.addStep(isDropped ? 'forget' : op, id);
    if (isDropped || this.model.groups[saved?.deletedWith ?? -1]?.some(isDeleted))
      at(this.graph.steps, step).skipsProvider = true;
    return step;
  }
}
