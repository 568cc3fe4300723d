import { at, remember } from '../../base/collections';
import type { GroupId, InstanceId } from '../../model/stack';
import type { StepIndex } from '../run';
import { certaintyOf } from '../step-graph';
import type { Victim } from './probe';
import type { Simulation } from './simulation';
import { oldState } from './state';

/**
 * Without an export the state order is a guess, but a dependent always follows its dependencies there, and so is
 * deleted before them. The order passes through entries that are not deleted.
 */
export function orderByOldDependencies({ model, graph }: Simulation, victims: readonly Victim[]): void {
  if (victims.length < 2) return;
  const { entries, position } = oldState(model);
  const earliest = position(at(victims, victims.length - 1).id);

  // For each entry on the way, a node that is reached once all victims that depend on it are gone.
  const nodes = new Map<InstanceId, StepIndex>(victims.map(({ id }) => [id, graph.removals.get(id) ?? -1]));
  const inferred = new Set(victims.flatMap((victim) => (victim.inferred ? victim.id : [])));
  const joins = new Map<GroupId, { join: StepIndex; latest: number } | null>();
  const joinOf = (group: GroupId): { join: StepIndex; latest: number } | null =>
    remember(joins, group, () => {
      const members = at(model.groups, group).filter((id) => position(id) >= earliest);
      if (!members.length) return null;
      const join = graph.addJoin('old dependents');
      for (const id of members) {
        const node = remember(nodes, id, () => graph.addJoin('old dependents'));
        graph.wait(node, join, 'dependents-deleted-first', certaintyOf({ inferred: inferred.has(id) }));
      }
      return { join, latest: members.reduce((latest, id) => Math.max(latest, position(id)), 0) };
    });

  for (const [id, node] of nodes) {
    for (const dependency of entries.get(id)?.dependencies ?? []) {
      const target = joinOf(dependency.group);
      if (target && target.latest < position(id))
        graph.wait(target.join, node, 'through', certaintyOf({ inferred: dependency.inferred || inferred.has(id) }));
    }
  }
}
