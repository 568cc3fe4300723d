/** Plans a change as OpenTofu would. What the model's own plan says stands, and the change is planned on top of it. */
import { at, overlay, own, remember } from '../../base/collections';
import { overlaps } from '../../base/paths';
import type { Change, Edit } from '../../model/change';
import { blockOf, NO_PATHS, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PlannedAction, PlannedInstance, PlannedPath, PlannedValue } from '../../model/plan';
import type { InstanceId, Origin } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { createFirstTest } from '../create-first';
import { changeForces } from '../forcing';
import { namedOrigins } from '../plan-reasons';
import { propagate } from '../propagate';

export function planChange(given: Model, change: Change, assumptions: Assumptions): Model {
  const entries = new Planner(given, change, assumptions).plan();
  const configured = [...change.blocks.keys()].length > 0;
  const edits = Array.from(
    change.instances.keys(),
    (id) => [id, merged(given.change.instances.get(id), change.instances.get(id))] as const,
  );
  const model: Model = {
    ...given,
    blocks: configured
      ? given.blocks.map((block, id) => (change.blocks.get(id) ? { ...block, ...change.blocks.get(id) } : block))
      : given.blocks,
    change: {
      instances: overlay(given.change.instances, new Map(edits)),
      blocks: overlay(given.change.blocks, change.blocks),
    },
    planned: overlay(given.planned, entries),
    engineGraph: null,
  };
  const [was, is] = [createFirstTest(given, 'opentofu'), createFirstTest(model, 'opentofu')];
  for (const id of (configured ? model.planned : entries).keys()) {
    const [entry, { block }] = [plannedOf(model, id), at(model.instances, id)];
    // Where the change makes no difference the plan's own order stands, whatever we inferred.
    if (entry.action === 'replace' && (entry.createFirst === undefined || was(block) !== is(block))) {
      entries.set(id, { ...entry, createFirst: is(block) });
    }
  }
  return model;
}

function merged(earlier?: Edit, later?: Edit): Edit {
  return { ...earlier, ...later, arguments: new Map([...(earlier?.arguments ?? []), ...(later?.arguments ?? [])]) };
}

type Paths = Map<string, PlannedPath>;
type Planned = Pick<PlannedInstance, 'action' | 'actionReason'>;

/** No value can alter these. */
const SETTLED: PlannedAction[] = ['delete', 'forget', 'invoke', 'other'];
const ORDERED_REPLACEMENTS = { requested: 'replace_by_request', tainted: 'replace_because_tainted' };

/** An edit changes some attributes and makes others unknown, which changes their readers, and so on. */
class Planner {
  private readonly entries = new Map<InstanceId, PlannedInstance>();
  /** For each instance that the change has reached, the attributes that it alters. */
  private readonly altered = new Map<InstanceId, Paths>();
  private readonly origins = new Map<string, PlannedValue>();

  constructor(
    private readonly model: Model,
    private readonly change: Change,
    private readonly assumptions: Assumptions,
  ) {}

  plan(): Map<InstanceId, PlannedInstance> {
    propagate(this.model, this.change.instances.keys(), (id) => (this.planInstance(id) ? [id] : []));
    return this.entries;
  }

  /** Says whether its readers may be affected. */
  private planInstance(id: InstanceId): boolean {
    const given = plannedOf(this.model, id);
    const edit = this.change.instances.get(id) ?? {};
    if (edit.presence === 'removed' || edit.presence === 'forgotten') {
      this.entries.set(id, {
        action: edit.presence === 'removed' ? 'delete' : 'forget',
        arguments: NO_PATHS,
        attributes: NO_PATHS,
      });
      return false;
    }
    if (SETTLED.includes(given.action)) return false;

    const touched: Paths = new Map();
    for (const { path, origins, ignored } of at(this.model.instances, id).arguments) {
      const edited = edit.arguments?.get(path);
      const planned = this.valueOf(origins, edited?.unknown ? 'unknown' : edit.presence || edited ? 'changed' : 'same');
      if (planned !== 'same' && !ignored && !given.arguments.has(path)) touched.set(path, { planned });
    }
    const next =
      blockOf(this.model, id).kind === 'data' ? this.readAction(id, touched) : this.changeAction(id, edit, touched);
    if (!next && !touched.size) return false;

    const altered = this.alteredAttributes(id, next?.action ?? given.action, touched);
    // The state after the apply shows what the given action did, and says nothing of another.
    const kept = Array.from(
      given.attributes,
      ([name, { planned, observed }]) => [name, { planned, observed: next ? undefined : observed }] as const,
    );
    this.altered.set(id, altered);
    this.entries.set(id, {
      ...given,
      ...(next && { ...next, observed: undefined }),
      arguments: new Map([...given.arguments, ...touched]),
      attributes: new Map([...kept, ...altered]),
    });
    return true;
  }

  private readAction(id: InstanceId, touched: Paths): Planned | null {
    const named = namedOrigins(at(this.model.instances, id)).map(({ group }) => ({ group, attribute: null }));
    const isDeferred =
      [...touched.values()].some(({ planned }) => planned === 'unknown') || this.valueOf(named) !== 'same';
    return isDeferred && plannedOf(this.model, id).action === 'no-op' ? { action: 'read' } : null;
  }

  private changeAction(id: InstanceId, { presence, replace, triggered }: Edit, touched: Paths): Planned | null {
    const { model, assumptions } = this;
    const { action } = plannedOf(model, id);
    if (action === 'create') return null;
    if (presence) return { action: 'create' };
    if (replace) return { action: 'replace', actionReason: ORDERED_REPLACEMENTS[replace] };
    if (action === 'replace') return null;
    // Creating a resource fires no trigger.
    const triggers = at(model.instances, id).triggers.filter(({ group }) =>
      at(model.groups, group).some((one) => at(model.instances, one).existed),
    );
    if (triggered || this.valueOf(triggers) !== 'same')
      return { action: 'replace', actionReason: 'replace_by_triggers' };
    if ([...touched.keys()].some((path) => changeForces(model, assumptions, id, path).forces)) {
      return { action: 'replace', actionReason: 'replace_because_cannot_update' };
    }
    return touched.size && action === 'no-op' ? { action: 'update' } : null;
  }

  private alteredAttributes(id: InstanceId, action: PlannedAction, touched: Paths): Paths {
    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    const follow = (path: string): PlannedValue =>
      leastKnown(Array.from(touched, ([argument, { planned }]) => (overlaps(argument, path) ? planned : 'same')));
    const computed = (name: string): PlannedValue => {
      const isRebuilt = own(facts?.derivedFrom, name)?.some((path) => follow(path) !== 'same');
      // A data source that is still read while planning has its new result at once.
      if (action === 'no-op') return 'changed';
      const isListed = facts?.changesOnUpdate?.includes(name) || facts?.unknownOnUpdate?.includes(name);
      return action !== 'update' || isRebuilt || isListed ? 'unknown' : 'same';
    };
    const altered: Paths = new Map();
    for (const [name, { configured }] of Object.entries(at(this.model.instances, id).attributes)) {
      const planned = configured
        ? leastKnown([follow(name), action === 'create' ? 'changed' : 'same'])
        : computed(name);
      if (planned !== 'same' && !plannedOf(this.model, id).attributes.has(name)) altered.set(name, { planned });
    }
    return altered;
  }

  /** What this change does to a value that is made from these origins. */
  private valueOf(origins: readonly Origin[], itself: PlannedValue = 'same'): PlannedValue {
    const values = origins.map(({ group, attribute }) =>
      remember(this.origins, `${group} ${attribute}`, () =>
        leastKnown(
          at(this.model.groups, group).map((id) => {
            const altered = this.altered.get(id);
            return attribute === null && altered ? 'unknown' : (altered?.get(attribute ?? '')?.planned ?? 'same');
          }),
        ),
      ),
    );
    return leastKnown([itself, ...values]);
  }
}

function leastKnown(values: PlannedValue[]): PlannedValue {
  return values.includes('unknown') ? 'unknown' : values.includes('changed') ? 'changed' : 'same';
}
