/** Pulumi has no plan to follow: it decides each resource when it registers, so its run has to be simulated in time. */
import { survives } from '../../model/lookup';
import type { InstanceId, Model } from '../../model/model';
import { at } from '../../base/collections';
import type { Assumptions } from '../assumptions';
import { combine, KNOWN } from '../confidence';
import type { Playing } from '../play';
import type { Decision, Op, Reason, Step, StepIndex } from '../run';
import { Scheduler } from '../scheduler';
import { StepGraph } from '../step-graph';
import { ValueOracle } from '../value-oracle';
import { Differ, type Choice } from './diff';
import type { FrontEnd } from './front-end';
import { HclFrontEnd } from './hcl-front-end';
import { oldState, Probe, type Victim } from './probe';
import type { PulumiProfile } from './profiles';
import { SdkFrontEnd } from './sdk-front-end';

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
  readonly graph: StepGraph;
  readonly scheduler: Scheduler;
  readonly probe: Probe;
  readonly decisions: Decision[];
  readonly chains: Chain[] = [];
  /** By instance: the joins at which it registers, and at which that registration returns. */
  readonly registrations = new Map<InstanceId, { registers: StepIndex; returns: StepIndex }>();
  private readonly choices: (Choice | undefined)[];
  private readonly marked = new Map<InstanceId, Choice>();
  private readonly frontEnd: FrontEnd;
  private readonly differ: Differ;

  constructor(
    readonly model: Model,
    private readonly profile: PulumiProfile,
    assumptions: Assumptions,
    witness: ValueOracle,
    { settings, timeOf }: Playing,
  ) {
    const graph = (this.graph = new StepGraph(model));
    const durationOf = (step: Step): number => timeOf(step).seconds;
    this.scheduler = new Scheduler(graph.steps, {
      parallelism: settings.parallelism,
      durationOf,
      keepsSlot: continuesChain,
    });
    this.choices = model.instances.map(() => undefined);
    this.decisions = model.instances.map(() => ({
      action: 'none',
      createFirst: false,
      reasons: [],
      basis: 'known',
      guesses: KNOWN.guesses,
      apply: null,
      remove: null,
    }));

    const context = { model, graph, assumptions, returnOf: (id: InstanceId) => this.registrations.get(id)?.returns };
    const frontEnd: FrontEnd = profile.language === 'sdk' ? new SdkFrontEnd(context) : new HclFrontEnd(context);
    const outcomeOf = (id: InstanceId): Choice | undefined => this.choices[id];
    const oracle = new ValueOracle(model, assumptions, {
      outcomeOf,
      witness,
      regenerates: frontEnd.regenerates?.bind(frontEnd),
    });
    this.frontEnd = frontEnd;
    this.probe = new Probe(model, assumptions, frontEnd.probeSeesNested);
    this.differ = new Differ({ model, profile, assumptions, oracle, outcomeOf });
  }

  /** The first phase: every registration, until all have returned. */
  register(): void {
    const { graph, model, scheduler } = this;
    model.instances.forEach((instance, id) => {
      if (survives(instance))
        this.registrations.set(id, {
          registers: graph.addJoin(instance.address),
          returns: graph.addJoin(instance.address),
        });
    });
    for (const [id, { registers }] of this.registrations) this.frontEnd.addWaits(registers, id);
    this.dropImpossibleWaits();
    for (let join = 2 * this.registrations.size; join < graph.steps.length; join++) scheduler.admit(join);
    for (const [id, { registers, returns }] of this.registrations) {
      scheduler.admit(registers, { rank: id, decide: () => this.onRegistration(id, registers, returns) });
    }
    scheduler.run();
    for (const [id, instance] of model.instances.entries()) {
      if (survives(instance) || this.choices[id]) continue;
      const reason: Reason = { kind: instance.deposed === undefined ? 'removed' : 'deposed' };
      this.settle(id, {
        action: instance.action === 'forget' ? 'forget' : 'delete',
        confidence: KNOWN,
        reasons: [reason],
      });
    }
  }

  /** pulumi-hcl drops a module's wait for an argument where that would close a cycle, and so do we for a guess. */
  private dropImpossibleWaits(): void {
    const { graph } = this;
    for (const { registers, returns } of this.registrations.values()) graph.wait(returns, registers);
    if (!graph.dropOnCycles(({ certainty }) => certainty !== 'guaranteed')) return;
    if (this.frontEnd.argumentWaits && !graph.dropOnCycles((wait) => !!this.frontEnd.argumentWaits?.has(wait))) return;
    graph.dropOnCycles(({ rule }) => rule !== 'through');
  }

  private onRegistration(id: InstanceId, registers: StepIndex, returns: StepIndex): void {
    const decision = at(this.decisions, id);
    const isCondemned = !!this.choices[id];
    if (!isCondemned) this.settle(id, this.marked.get(id) ?? this.differ.decide(id));
    if (decision.action === 'replace' && !isCondemned) {
      decision.apply = this.startReplacement(id, registers);
    } else if (decision.action !== 'none') {
      // The engine does not make a condemned resource's create wait for its delete.
      decision.apply = this.addStep(
        decision.action === 'update' || decision.action === 'read' ? decision.action : 'create',
        id,
      );
      this.graph.wait(decision.apply, registers);
      this.scheduler.admit(decision.apply);
    }
    if (decision.apply !== null) this.graph.wait(returns, decision.apply);
    this.scheduler.admit(returns);
  }

  /** Create-first makes the new object and leaves the old for the final deletes. Delete-first takes its victims along. */
  private startReplacement(root: InstanceId, registers: StepIndex): StepIndex {
    const { graph } = this;
    const decision = at(this.decisions, root);
    decision.createFirst = this.frontEnd.isCreateFirst(root);
    const victims = this.condemn(root, decision.createFirst);
    const deletes = victims.map(({ id }) => (at(this.decisions, id).remove = this.addStep('delete', id)));
    if (!decision.createFirst) decision.remove = this.addStep('delete', root);
    const create = this.addStep('create', root);
    const head = decision.remove ?? create;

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

  /** Marks the whole list at once, and gives those to delete now. */
  private condemn(root: InstanceId, isCreateFirst: boolean): Victim[] {
    const treatment = isCreateFirst ? this.profile.createFirstDependents : null;
    if (treatment === 'ignored') return [];
    const confidence = this.choices[root]?.confidence ?? KNOWN;
    const found = this.probe.victimsOf(root, confidence, (id) => !!this.choices[id], treatment === null);
    return found.filter((victim) => {
      const { id, source, input } = victim;
      const isKept = survives(at(this.model.instances, id));
      const isOnlyMarked =
        treatment === 'marked' || (treatment === 'deleted-first' && (!isKept || this.frontEnd.isCreateFirst(id)));
      const from = { source, attribute: this.attributeRead(victim) };
      const reason: Reason = input
        ? { kind: treatment ? 'marked' : 'condemned', argument: input.path, root, ...from }
        : { kind: 'trigger', how: 'changed', ...from };
      const reasons: Reason[] = isKept ? [reason] : [{ kind: 'removed' }, reason];
      const choice: Choice = {
        action: isKept ? 'replace' : 'delete',
        confidence: isKept ? victim.confidence : KNOWN,
        reasons,
      };
      if (isOnlyMarked) this.marked.set(id, choice);
      else this.settle(id, choice);
      return !isOnlyMarked;
    });
  }

  /** The probe never knows which attribute an input reads, but an explanation should. */
  private attributeRead({ id, source, input }: Victim): string | null {
    const { instances, groups } = this.model;
    const { block } = at(instances, source);
    const origins = at(instances, id).arguments.flatMap((argument) =>
      argument.path === input?.path ? argument.origins : [],
    );
    return origins.find(({ group }) => at(instances, at(at(groups, group), 0)).block === block)?.attribute ?? null;
  }

  private settle(id: InstanceId, choice: Choice): void {
    const doubt = choice.action === 'none' || choice.action === 'update' ? this.probe.passedOver.get(id) : undefined;
    const confidence = doubt ? combine(choice.confidence, doubt) : choice.confidence;
    this.choices[id] = doubt ? { ...choice, confidence } : choice;
    const decision = at(this.decisions, id);
    decision.action = choice.action;
    decision.reasons = choice.reasons;
    decision.basis = confidence.basis;
    decision.guesses = confidence.guesses;
  }

  addStep(op: Op, id: InstanceId): StepIndex {
    return this.graph.addStep(
      op === 'delete' && oldState(this.model).entries.get(id)?.retainOnDelete ? 'forget' : op,
      id,
    );
  }
}
