/** Takes out of a plan what an edit has left without a reason. The planner then adds what the edit brings about. */
import { at, overlay, own, remember } from '../../base/collections';
import { overlaps, topOf } from '../../base/paths';
import { argumentEditOf, blockOf, NO_PATHS, plannedAttribute, plannedOf, survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PlannedAction, PlannedInstance } from '../../model/plan';
import type { InstanceId, Origin } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { changeForces } from '../forcing';
import { namedOrigins } from '../plan-reasons';
import { propagate } from '../propagate';

/** `edited` is `given` with the seeds' references or planned arguments rewritten. */
export function retract(given: Model, edited: Model, seeds: ReadonlySet<InstanceId>, assumptions: Assumptions): Model {
  const entries = new Map<InstanceId, PlannedInstance>();
  const model = { ...edited, planned: overlay(edited.planned, entries) };
  const [before, now] = [changeTest(given), changeTest(model)];
  const hasSettled = (id: InstanceId, originsIn: (stack: Model) => Origin[]): boolean =>
    originsIn(given).some(before) && !originsIn(model).some(now) && survives(model, id);

  function isStillChanging(id: InstanceId, path: string): boolean {
    const edit = argumentEditOf(model, id, path);
    const originsIn = ({ instances }: Model): Origin[] =>
      at(instances, id).arguments.find((one) => one.path === path)?.origins ?? [];
    return !!edit?.rewritten || !!edit?.drifted || !hasSettled(id, originsIn);
  }

  const isIgnored = (id: InstanceId, path: string): boolean =>
    at(model.instances, id).arguments.some((one) => one.ignored && one.path === path);

  function actionOf(id: InstanceId, remaining: string[]): PlannedAction {
    const { action, arguments: planned } = plannedOf(model, id);
    const formerly = [...plannedOf(given, id).arguments.keys()];
    const dropped = formerly.filter((path) => !remaining.includes(path));
    if (action === 'read') {
      const named = ({ instances }: Model): Origin[] =>
        namedOrigins(at(instances, id)).map(({ group }) => ({ group, attribute: null }));
      const isHeldBack = named(model).some(now) || remaining.some((path) => planned.get(path)?.planned === 'unknown');
      return isHeldBack || !(dropped.length || hasSettled(id, named)) ? 'read' : 'no-op';
    }
    if (action === 'update') return remaining.length || !dropped.length ? 'update' : 'no-op';
    const forces = (path: string): boolean => changeForces(given, assumptions, id, path).forces;
    const triggers = ({ instances }: Model): Origin[] => at(instances, id).triggers;
    const hasLostReason = dropped.some(forces) || hasSettled(id, triggers);
    const heeded = remaining.filter((path) => !isIgnored(id, path));
    const hasReason = model.change.instances.get(id)?.replace || triggers(model).some(now) || heeded.some(forces);
    if (hasReason || !hasLostReason) return 'replace';
    // What is ignored or not written differed only because the object was to be new.
    return heeded.some((path) => blockOf(model, id).written.includes(topOf(path))) ? 'update' : 'no-op';
  }

  propagate(model, seeds, (id) => {
    const was = plannedOf(model, id);
    if (was.action !== 'update' && was.action !== 'replace' && was.action !== 'read') return seeds.has(id) ? [id] : [];
    const changing = [...was.arguments].filter(([path]) => isStillChanging(id, path));
    const action = actionOf(
      id,
      changing.map(([path]) => path),
    );
    const remaining = action === was.action ? changing : changing.filter(([path]) => !isIgnored(id, path));
    if (action === was.action && remaining.length === was.arguments.size) return seeds.has(id) ? [id] : [];

    const { attributes, arguments: all } = at(model.instances, id);
    const follows = (name: string): boolean =>
      remaining.some(([path]) => overlaps(path, name)) ||
      // A new object is built from the configuration, whatever is ignored.
      (action === 'replace' && all.some(({ path, ignored }) => ignored && overlaps(path, name)));
    const kept = [...was.attributes].filter(([name]) =>
      own(attributes, name)?.configured ? follows(name) : action === was.action,
    );
    const paths =
      action === 'no-op'
        ? { arguments: NO_PATHS, attributes: NO_PATHS }
        : { arguments: new Map(remaining), attributes: new Map(kept) };
    entries.set(id, action === was.action ? { ...was, ...paths } : { action, guesses: was.guesses, ...paths });
    return [id];
  });
  return model;
}

/** Whether the plan changes what an origin reads. Each is asked only after its members are settled. */
function changeTest(model: Model): (origin: Origin) => boolean {
  const answers = new Map<string, boolean>();
  return ({ group, attribute }) =>
    remember(answers, `${group} ${attribute}`, () =>
      at(model.groups, group).some((id) => plannedAttribute(model, id, attribute) !== 'same'),
    );
}
