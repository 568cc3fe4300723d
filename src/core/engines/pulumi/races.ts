/** Tells what is guaranteed about each chain of early deletes from what one simulated run happened to do. */
import { at, groupBy, remember } from '../../base/collections';
import { survives } from '../../model/lookup';
import type { GroupId, InstanceId } from '../../model/stack';
import type { Certainty, StepIndex } from '../run';
import { certaintyOf, weaker } from '../step-graph';
import type { Victim } from './probe';
import { orderByOldDependencies } from './sibling-order';
import type { Chain, Simulation } from './simulation';
import { oldState } from './state';
import { WaitOrder } from './wait-order';

/** Beyond this many, the roots that want one dependent are simply a crowd. */
const MOST_RIVALS = 16;
const NOBODY: InstanceId[] = [];

export function settleRaces(simulation: Simulation): void {
  if (!simulation.chains.length) return;
  const races = new Races(simulation);
  // Every question is asked of the program's waits, before any edge is added to them.
  const standings = simulation.chains.map((chain) => races.standingsOf(chain));
  simulation.chains.forEach((chain, place) => races.guarantee(chain, at(standings, place)));
}

interface Standings {
  /** The root could itself have been condemned, had another registered first. */
  isRootContested: boolean;
  /** Victims by the roots that race for them, the winner included. */
  classes: { roots: InstanceId[]; after: StepIndex[]; victims: Victim[] }[];
  /** Victims that no longer wait for the root, and so could have registered first. */
  escapable: Victim[];
}

class Races {
  private readonly order: WaitOrder;
  private readonly claimants = new Map<InstanceId, InstanceId[]>();

  constructor(private readonly simulation: Simulation) {
    this.order = new WaitOrder(simulation);
    this.findClaimants();
  }

  /** For each entry, the roots that would condemn it if nothing were skipped. */
  private findClaimants(): void {
    const {
      model,
      decider: { probe },
      chains,
    } = this.simulation;
    const roots = new Set(chains.map(({ root }) => root));
    const passedOn = new Map<InstanceId, InstanceId[]>();
    const byGroup = new Map<GroupId, InstanceId[]>();
    const behind = (group: GroupId): InstanceId[] =>
      remember(byGroup, group, () => union(at(model.groups, group).map((id) => passedOn.get(id) ?? NOBODY)));

    for (const { instance, inputs, replaceWith } of model.pulumiState.entries) {
      const probed = union(
        inputs.map((input) =>
          behind(input.group).length && probe.condemns(instance, input) ? behind(input.group) : NOBODY,
        ),
      );
      const named = replaceWith.map(({ group }) => at(model.groups, group).filter((id) => roots.has(id)));
      this.claimants.set(instance, union([probed, ...named]));
      passedOn.set(instance, roots.has(instance) ? union([[instance], probed]) : probed);
    }
  }

  standingsOf({ root, victims }: Chain): Standings {
    const { model } = this.simulation;
    const rivalsOf = (id: InstanceId): InstanceId[] =>
      (this.claimants.get(id) ?? NOBODY).filter((other) => other !== root && !this.order.areOrdered(root, other));

    const held = new Set([root]);
    const isHeld = ({ id, source }: Victim): boolean =>
      held.has(source) && (!survives(model, id) || this.order.holdsBack(root, id));
    const { position } = oldState(model);
    for (const victim of victims.toSorted((a, b) => position(a.id) - position(b.id)))
      if (isHeld(victim)) held.add(victim.id);

    const byRivals = groupBy(
      victims.filter(({ id }) => held.has(id)),
      ({ id }) =>
        rivalsOf(id)
          .toSorted((a, b) => a - b)
          .join(),
    );
    const classes = Array.from(byRivals.values(), (members) => {
      const roots = [root, ...rivalsOf(at(members, 0).id)];
      return { roots, victims: members, after: roots.length > MOST_RIVALS ? [] : this.order.sharedWaits(roots) };
    });
    return {
      isRootContested: rivalsOf(root).length > 0,
      classes,
      escapable: victims.filter(({ id }) => !held.has(id)),
    };
  }

  guarantee({ root, head }: Chain, { isRootContested, classes, escapable }: Standings): void {
    const { graph, registrations } = this.simulation;
    const apply = graph.applies.get(root);
    const registers = registrations.get(root)?.registers;
    if (!isRootContested && registers !== undefined) {
      graph.wait(head, registers, head === apply ? 'through' : 'decided-at-registration');
      if (apply !== undefined && apply !== head) graph.wait(apply, head, 'delete-before-create');
    }
    for (const { roots, after, victims } of classes) {
      this.orderAmong(victims, roots.length === 1);
      for (const victim of victims) {
        const step = this.deleteOf(victim);
        for (const wait of after) graph.wait(step, wait, 'decided-at-registration', certaintyOf(victim));
        if (roots.length === 1) graph.wait(head, step, 'condemned-chain', certaintyOf(victim));
        this.recreateAfterDelete(victim, 'guaranteed');
      }
    }
    for (const victim of escapable) this.recreateAfterDelete(victim, 'chance');
  }

  /** Those named in replaceWith go first, in any order. The rest go in reverse state order, which only an export gives. */
  private orderAmong(victims: Victim[], isUncontested: boolean): void {
    const { graph, model } = this.simulation;
    const probed = victims.filter(({ appended }) => !appended);
    if (isUncontested && probed.length && probed.length < victims.length) {
      const appendedGone = graph.addJoin('replaceWith holders');
      for (const victim of victims) {
        if (victim.appended) graph.wait(appendedGone, this.deleteOf(victim), 'through', certaintyOf(victim));
        else graph.wait(this.deleteOf(victim), appendedGone, 'condemned-chain', certaintyOf(victim));
      }
    }
    if (!model.pulumiState.exported) return orderByOldDependencies(this.simulation, probed);
    probed.slice(1).forEach((victim, place) => {
      const before = at(probed, place);
      graph.wait(
        this.deleteOf(victim),
        this.deleteOf(before),
        'condemned-chain',
        weaker(certaintyOf(victim), certaintyOf(before)),
      );
    });
  }

  private recreateAfterDelete(victim: Victim, certainty: Certainty): void {
    const { graph } = this.simulation;
    const apply = graph.applies.get(victim.id);
    const remove = this.deleteOf(victim);
    if (apply === undefined || (at(graph.steps, remove).end ?? 0) > (at(graph.steps, apply).start ?? 0)) return;
    graph.wait(apply, remove, 'delete-before-create', certainty);
  }

  private deleteOf({ id }: Victim): StepIndex {
    return this.simulation.graph.removals.get(id) ?? -1;
  }
}

function union(lists: InstanceId[][]): InstanceId[] {
  const filled = lists.filter((list) => list.length);
  return filled.length < 2 ? (filled[0] ?? NOBODY) : [...new Set(filled.flat())].slice(0, MOST_RIVALS + 1);
}
