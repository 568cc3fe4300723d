/** What Pulumi's state would hold, had it applied the old configuration. */
import { at, groupBy, perObject, pushTo, remember, type Table } from '../../base/collections';
import { depthsIn } from '../../base/graph';
import { topOf } from '../../base/paths';
import type { Dependency, FormerReads } from '../../model/change';
import { Groups } from '../../model/groups';
import { blockOf, instancesByModule, isCarried, isInState, modulesAround, survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PulumiEntry, PulumiInput, PulumiState } from '../../model/pulumi-state';
import type { GroupId, InstanceId } from '../../model/stack';

/** Derives an entry for each object that a stack export has not given. */
export function withPulumiState(model: Model, formerReads: Table<InstanceId, FormerReads>): Model {
  const given = model.pulumiState;
  const deriver = new StateDeriver(model, formerReads);
  const exported = new Set(given.entries.map(({ instance }) => instance));
  const saved = [...model.instances.keys()].filter((id) => isInState(model, id));
  const derived = saved.every((id) => exported.has(id))
    ? []
    : deriver.inStateOrder(saved.map((id) => deriver.entryOf(id)));
  const modulesOf = (kept: boolean): string[] =>
    modulesAround(model.instances.filter((_, id) => survives(model, id) === kept));
  const keptModules = new Set(modulesOf(true));
  const components = new Map(given.removedModules.map((module) => [module.address, module]));
  const pulumiState: PulumiState = {
    exported: given.exported,
    entries: [...given.entries, ...derived.filter(({ instance }) => !exported.has(instance))],
    removedModules: modulesOf(false).flatMap((address) =>
      keptModules.has(address) ? [] : (components.get(address) ?? { address, dependencies: [] }),
    ),
  };
  return { ...model, groups: deriver.groups.lists, pulumiState };
}

class StateDeriver {
  readonly groups: Groups;
  private readonly managed = new Map<GroupId, GroupId[]>();
  private readonly siblings = new Map<InstanceId[], GroupId | null>();

  constructor(
    private readonly model: Model,
    private readonly formerReads: Table<InstanceId, FormerReads>,
  ) {
    this.groups = new Groups(model.groups);
  }

  entryOf(id: InstanceId): PulumiEntry {
    const { model } = this;
    const { arguments: all, triggers, orderedAfter } = at(model.instances, id);
    const former = this.formerReads.get(id);
    const inputs: PulumiInput[] = [];
    const addInputs = (path: string, { nested, origins }: { nested?: true; origins: Dependency[] }): void => {
      for (const { group, inferred } of this.saved(origins))
        inputs.push({ path: nested ? path : topOf(path), group, inferred, nested });
    };
    for (const argument of all) addInputs(argument.path, former?.arguments.get(argument.path) ?? argument);
    if (!survives(model, id)) former?.arguments.forEach((reads, path) => addInputs(path, reads));
    // A depends_on that is on a module, or names a module or a data source, saves nothing.
    const ordering = orderedAfter.filter(({ via, group }) => {
      const isModuleWide = via?.some((block) => at(model.blocks, block).kind === 'module');
      return !isModuleWide && blockOf(model, at(at(model.groups, group), 0)).kind === 'resource';
    });
    const triggering = this.saved(triggers);
    const direct: Dependency[] = [...inputs, ...triggering, ...this.saved(ordering)];
    // One per group; a firm dependency outranks an inferred one.
    const dependencies = new Map<GroupId, Dependency>();
    const depend = (group: GroupId | null, inferred?: true): void => {
      if (group !== null && (!inferred || !dependencies.has(group))) dependencies.set(group, { group, inferred });
    };
    for (const { group, inferred } of direct) depend(group, inferred);
    for (const { group } of direct) depend(this.siblingsOf(group), true);
    for (const { group, inferred } of former?.others ?? []) depend(group, inferred);
    return {
      instance: id,
      inputs,
      dependencies: [...dependencies.values()],
      replaceWith: this.saved(triggers.filter(({ attribute }) => attribute === null)),
      trigger: triggering.length ? 'saved' : 'none',
    };
  }

  /** Pulumi also saves whichever siblings of a dependency had registered by then. */
  private siblingsOf(group: GroupId): GroupId | null {
    const { model } = this;
    const { block, moduleAddress, key } = at(model.instances, at(at(this.groups.lists, group), 0));
    const all = key === undefined ? undefined : instancesByModule(model, block).get(moduleAddress);
    if (!all) return null;
    return remember(this.siblings, all, () => {
      const members = all.filter((id) => isInState(model, id) && at(model.instances, id).deposed === undefined);
      return members.length ? this.groups.of(members) : null;
    });
  }

  private saved(origins: readonly Dependency[]): Dependency[] {
    const saved: Dependency[] = [];
    for (const { group, inferred } of origins.filter(isCarried)) {
      for (const managed of remember(this.managed, group, () => this.managedBehind(group)))
        saved.push({ group: managed, inferred });
    }
    return saved;
  }

  /** Data sources are not in state, so a value that passed through one carries the resources that it read. */
  private managedBehind(group: GroupId): GroupId[] {
    const { model } = this;
    const found = new Set<InstanceId>();
    const groups = new Set([group]);
    for (const one of groups) {
      for (const id of at(model.groups, one)) {
        if (isInState(model, id)) found.add(id);
        if (blockOf(model, id).kind !== 'data') continue;
        const { arguments: all, orderedAfter } = at(model.instances, id);
        for (const origin of [...all.flatMap(({ origins }) => origins), ...orderedAfter.filter(({ via }) => !via)])
          if (isCarried(origin)) groups.add(origin.group);
      }
    }
    return Array.from(groupBy(found, (id) => blockOf(model, id)).values(), (members) => this.groups.of(members));
  }

  /** By the longest path above each entry, then by address. Among siblings this is a guess. */
  inStateOrder(entries: PulumiEntry[]): PulumiEntry[] {
    const { instances } = this.model;
    const above = instances.map((): number[] => []).concat(this.groups.lists);
    for (const { instance, dependencies } of entries) {
      above[instance] = dependencies
        .concat(at(instances, instance).orderedAfter)
        .map(({ group }) => instances.length + group);
    }
    const depth = depthsIn(above.length, (node) => at(above, node));
    return entries.toSorted((a, b) => depth[a.instance]! - depth[b.instance]!);
  }
}

const indexed = perObject(({ entries: all }: PulumiState) => {
  const readers = new Map<GroupId, [InstanceId, PulumiInput][]>();
  const followers = new Map<GroupId, [InstanceId, Dependency][]>();
  for (const { instance, inputs, replaceWith } of all) {
    for (const input of inputs) pushTo(readers, input.group, [instance, input]);
    for (const target of replaceWith) pushTo(followers, target.group, [instance, target]);
  }
  const positions = new Map(all.map(({ instance }, position) => [instance, position]));
  return {
    entries: new Map(all.map((entry) => [entry.instance, entry])),
    position: (id: InstanceId): number => positions.get(id) ?? -1,
    /** The state alone gives them something to do. */
    unsettled: all.flatMap((one) =>
      one.trigger === 'edited' || one.pendingReplacement || one.unfinished || one.tainted ? one.instance : [],
    ),
    readers,
    followers,
  };
});

/** The state's entries by instance, and by what they read or name in `replaceWith`. */
export function oldState({ pulumiState }: Model): ReturnType<typeof indexed> {
  return indexed(pulumiState);
}
