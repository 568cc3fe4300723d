import { at, remember } from '../../base/collections';
import { originsOf } from '../../model/lookup';
import type { GroupId } from '../../model/stack';
import type { StepIndex } from '../run';
import { certaintyOf } from '../step-graph';
import type { Simulation } from './simulation';

/** In an SDK language, a registration waits for output values and `dependsOn`, instance by instance. */
export function addSdkWaits({ graph, model, registrations }: Simulation): void {
  const joins = new Map<GroupId, StepIndex>();
  const joinOf = (group: GroupId): StepIndex =>
    remember(joins, group, () => {
      const join = graph.addJoin('outputs');
      for (const member of at(model.groups, group)) {
        const returns = registrations.get(member)?.returns;
        if (returns !== undefined) graph.wait(join, returns);
      }
      return join;
    });
  for (const [id, { registers }] of registrations) {
    const instance = at(model.instances, id);
    for (const origin of originsOf(instance)) {
      const rule = instance.orderedAfter.includes(origin) ? 'depends-on' : 'reference';
      graph.wait(registers, joinOf(origin.group), rule, certaintyOf(origin));
    }
  }
}
