/** The second phase: once every registration has returned, old objects and removed resources go, in waves. */
import { moduleSteps } from '../../base/address';
import { at, groupBy, remember } from '../../base/collections';
import { survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PulumiEntry } from '../../model/pulumi-state';
import type { GroupId, InstanceId } from '../../model/stack';
import type { Decisions } from '../decision';
import type { StepIndex } from '../run';
import type { Simulation } from './simulation';

export function addFinalDeletes(simulation: Simulation, decisions: Decisions): void {
  const { model, graph, registrations } = simulation;
  // A removed resource that was condemned already still counts towards the levels.
  const leaving = model.pulumiState.entries.filter(({ instance }) => {
    const action = decisions.get(instance)?.action;
    return action === 'delete' || (action === 'replace' && !graph.removals.has(instance));
  });
  const pending = leaving.filter(({ instance }) => !graph.removals.has(instance));
  const early = [...graph.removals].sort(([a], [b]) => a - b);
  for (const [id, { action }] of decisions) if (action === 'forget') simulation.addStep('forget', id);
  if (!pending.length) return;

  const barrier = graph.addJoin('all registrations');
  for (const { returns } of registrations.values()) graph.wait(barrier, returns);
  for (const [, step] of early) graph.wait(barrier, step);

  const levels = findLevels(model, leaving);
  const waves = [...groupBy(pending, ({ instance }) => levels.get(instance) ?? 0)].toSorted(([a], [b]) => b - a);
  let previous: StepIndex | null = null;
  for (const [level, members] of waves) {
    const done = graph.addJoin(`wave ${level}`);
    for (const { instance } of members) {
      const step = simulation.addStep('delete', instance);
      graph.wait(step, barrier, 'final-deletes');
      // Without an export the levels are a guess.
      if (previous !== null)
        graph.wait(step, previous, 'delete-waves', model.pulumiState.exported ? 'guaranteed' : 'chance');
      graph.wait(done, step);
    }
    previous = done;
  }
  if (!model.pulumiState.exported) orderDirectDependencies(simulation, pending, levels);
}

/** One more than the highest direct dependency that is deleted too. Order does not pass through one that stays. */
function findLevels(model: Model, leaving: PulumiEntry[]): Map<InstanceId, number> {
  const levels = new Map<InstanceId, number>();
  const groupLevels = new Map<GroupId, number>();
  const above = (group: GroupId): number =>
    remember(groupLevels, group, () =>
      at(model.groups, group).reduce((level, id) => Math.max(level, (levels.get(id) ?? -1) + 1), 0),
    );
  const removedModules = new Map(model.pulumiState.removedModules.map((module) => [module.address, module]));

  for (const { instance, dependencies } of leaving) {
    const owner = at(model.instances, instance);
    // A removed module's component is deleted as well, after its contents and before what its arguments read.
    let level = 0;
    for (const { address } of survives(model, instance) ? [] : moduleSteps(owner.moduleAddress)) {
      const component = removedModules.get(address);
      if (component) level = Math.max(level, ...component.dependencies.map(above)) + 1;
    }
    levels.set(
      instance,
      dependencies.reduce((highest, { group }) => Math.max(highest, above(group)), level),
    );
  }
  return levels;
}

function orderDirectDependencies(
  { model, graph }: Simulation,
  pending: PulumiEntry[],
  levels: Map<InstanceId, number>,
): void {
  const steps = new Map(pending.map(({ instance }) => [instance, graph.removals.get(instance) ?? -1]));
  const joins = new Map<GroupId, { join: StepIndex; highest: number }>();
  for (const { instance, dependencies } of pending) {
    for (const { group, inferred } of dependencies) {
      const { join, highest } = remember(joins, group, () => {
        const made = { join: graph.addJoin('old dependents'), highest: -1 };
        for (const id of at(model.groups, group)) {
          const step = steps.get(id);
          if (step === undefined) continue;
          graph.wait(step, made.join, 'delete-waves');
          made.highest = Math.max(made.highest, levels.get(id) ?? 0);
        }
        return made;
      });
      if (highest < (levels.get(instance) ?? 0))
        graph.wait(join, steps.get(instance) ?? -1, 'through', inferred ? 'inferred' : 'guaranteed');
    }
  }
}
