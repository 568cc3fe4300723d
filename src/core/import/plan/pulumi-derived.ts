/** Works out what Pulumi's state would hold, had it applied the old configuration. */
import { at, groupBy, remember, unique } from '../../base/collections';
import { findComponents } from '../../base/graph';
import { moduleSteps } from '../../base/address';
import { isEmpty, isListOfObjects, stringsIn, valueAt, type Value } from '../../base/json';
import { survives } from '../../model/lookup';
import type {
  Argument,
  BlockId,
  GroupId,
  InstanceId,
  Origin,
  PulumiEntry,
  PulumiInput,
  PulumiState,
  SavedDependency,
} from '../../model/model';
import { topOf } from '../../base/paths';
import type { ArgumentContext } from './arguments';
import type { Scope } from './draft';
import type { ValueMatcher } from './value-matcher';

export class DerivedPulumiState {
  private readonly managed = new Map<GroupId, GroupId[]>();
  private readonly existing = new WeakMap<InstanceId[], GroupId | null>();
  private readonly nearest = new WeakMap<BlockId[], BlockId[]>();

  constructor(
    private readonly context: ArgumentContext,
    private readonly matcher: ValueMatcher,
  ) {}

  state(): PulumiState {
    const { draft } = this.context;
    const ids = [...draft.instances.keys()].filter((id) => this.isSaved(id));
    const entries = ids.map((id) => (survives(draft.instance(id)) ? this.survivor(id) : this.leaver(id)));
    return { exported: false, entries: this.inStateOrder(entries), removedModules: this.removedModules() };
  }

  private isSaved(id: InstanceId): boolean {
    const { existed, block } = this.context.draft.instance(id);
    return existed && this.context.draft.block(block).kind === 'resource';
  }

  private survivor(id: InstanceId): PulumiEntry {
    const { draft } = this.context;
    const instance = draft.instance(id);
    const inputs = instance.arguments.flatMap((argument) => this.inputsOf(id, argument));
    const replaceWith = this.saved(instance.triggers.filter(({ attribute }) => attribute === null));
    // A depends_on that is on a module, or names a module or a data source, saves nothing.
    const ordering = instance.orderedAfter.filter(({ via, group }) => {
      const isModuleWide = via?.some((block) => draft.block(block).kind === 'module');
      return !isModuleWide && draft.block(draft.instance(at(draft.members(group), 0)).block).kind === 'resource';
    });
    const direct: SavedDependency[] = [...inputs, ...this.saved(instance.triggers), ...this.saved(ordering)];
    const dependencies = [...direct, ...direct.flatMap((one) => this.widened(one)), ...this.formerDependencies(id)];
    const hadTrigger = this.saved(instance.triggers).length > 0;
    return {
      instance: id,
      inputs,
      dependencies: distinct(dependencies),
      replaceWith,
      trigger: hadTrigger ? 'saved' : 'none',
    };
  }

  /** An argument that changes may have been repointed, so only its old value tells what it used to read. */
  private inputsOf(id: InstanceId, { path, planned, nested, origins }: Argument): PulumiInput[] {
    const { draft } = this.context;
    const asInput = ({ group, inferred }: SavedDependency): PulumiInput => ({
      path: nested ? path : topOf(path),
      group,
      inferred,
      nested,
    });
    if (planned === 'same') return this.saved(origins).map(asInput);
    const old = valueAt(at(draft.values, id).before, path);
    if (isEmpty(old)) return [];
    if (origins.length === 1 && this.isCopyOf(old, at(origins, 0))) return this.saved(origins).map(asInput);
    const texts = stringsIn(old);

    const shown = this.matcher.match(texts, origins, () => 0);
    const isWhollyShown = texts.every((text) => shown.some(({ holders }) => holders.value === text));
    // Two arguments of one name and value were more likely set from one variable than one from the other.
    const others = isWhollyShown
      ? []
      : this.findByValue(id, texts, origins).filter(({ attribute }) => attribute !== path);
    const confirmed = shown.map(({ candidate, holders }) => ({ ...candidate, group: this.matcher.groupOf(holders) }));
    // A function can hide the origin's value, so an origin stays unless another resource's value is there instead.
    const unconfirmed = origins.filter((origin) => {
      if (shown.some(({ candidate }) => candidate === origin)) return false;
      return !this.isSaved(at(draft.members(origin.group), 0)) || (!others.length && !shown.length);
    });
    return [
      ...this.saved([...confirmed, ...unconfirmed]),
      ...others.map(({ group }) => ({ group, inferred: true as const })),
    ].map(asInput);
  }

  private isCopyOf(value: Value, { group, attribute }: Origin): boolean {
    const { draft } = this.context;
    const members = draft.members(group);
    return (
      members.length === 1 &&
      attribute !== null &&
      valueAt(at(draft.values, at(members, 0)).before, attribute) === value
    );
  }

  private findByValue(
    id: InstanceId,
    texts: string[],
    present: readonly Origin[],
  ): (SavedDependency & { attribute: string })[] {
    const { draft } = this.context;
    const scope = draft.scopeAt(draft.instance(id).moduleAddress);
    const stored = draft.storedDependenciesOf(id).flatMap((block) => {
      const group = this.existingIn(block, scope);
      return group === null
        ? []
        : [{ group, attribute: null, depth: draft.storedDependenciesOf(at(draft.members(group), 0)).length }];
    });
    const candidates = [...present.map((origin) => ({ ...origin, depth: -2e6 })), ...stored];
    return this.matcher
      .match(texts, candidates, ({ candidate, holders }) => candidate.depth + (holders.computed ? 0 : 1e6))
      .filter(({ candidate }) => candidate.depth >= 0)
      .map(({ holders }) => ({ group: this.matcher.groupOf(holders), attribute: holders.attribute }));
  }

  /** What a removed block read is in no configuration; its stored list and its values are all that is left. */
  private leaver(id: InstanceId): PulumiEntry {
    const { draft } = this.context;
    const { before } = at(draft.values, id);
    const { block, moduleAddress } = draft.instance(id);
    const { written } = draft.block(block);
    const inputs = Object.entries(draft.storedDependenciesOf(id).length ? (before ?? {}) : {}).flatMap(
      ([name, value]) => {
        if (name === 'id' || name.startsWith('tags') || (written.length && !written.includes(name))) return [];
        const nested = isListOfObjects(value) ? (true as const) : undefined;
        // A value held under the same name, such as a zone, is more often inherited than read.
        const found = this.findByValue(id, stringsIn(value), []).filter(
          ({ attribute }) => attribute !== name || written.length,
        );
        return found.map(({ group }): PulumiInput => ({
          path: name,
          group,
          nested,
          inferred: true,
        }));
      },
    );
    const scope = draft.scopeAt(moduleAddress);
    const direct = this.nearestStored(id).flatMap((entry) => this.savedBlock(entry, scope));
    const dependencies = distinct([...inputs, ...inputs.flatMap((one) => this.widened(one)), ...direct]);
    return { instance: id, inputs, dependencies, replaceWith: [], trigger: 'none' };
  }

  /** Stored dependencies that the new configuration no longer has. */
  private formerDependencies(id: InstanceId): SavedDependency[] {
    const { draft, hidden } = this.context;
    const { block, moduleAddress, action } = draft.instance(id);
    const entries = action === 'no-op' ? [] : (hidden.unexplained.get(block) ?? []);
    return entries.flatMap((entry) => this.savedBlock(entry, draft.scopeAt(moduleAddress)));
  }

  private nearestStored(id: InstanceId): BlockId[] {
    const { draft, hidden } = this.context;
    const stored = draft.storedDependenciesOf(id);
    return remember(this.nearest, stored, () =>
      hidden.nearestOf(stored.filter((entry) => draft.block(entry).kind === 'resource')),
    );
  }

  private savedBlock(block: BlockId, scope: Scope): SavedDependency[] {
    const group = this.existingIn(block, scope);
    return group === null ? [] : [{ group, inferred: true }];
  }

  /** Pulumi also saves whichever siblings of a dependency had registered by then. */
  private widened({ group }: SavedDependency): SavedDependency[] {
    const { draft } = this.context;
    const { block, moduleAddress, key } = draft.instance(at(draft.members(group), 0));
    return key === undefined ? [] : this.savedBlock(block, draft.scopeAt(moduleAddress));
  }

  private existingIn(block: BlockId, scope: Scope): GroupId | null {
    const { draft } = this.context;
    const all = draft.nearest(block, scope);
    return remember(this.existing, all, () => {
      const members = all.filter((id) => this.isSaved(id) && draft.instance(id).deposed === undefined);
      return members.length ? draft.groupOf(members) : null;
    });
  }

  private saved(origins: readonly Origin[]): SavedDependency[] {
    return origins.flatMap(({ group, inferred }) => this.managedBehind(group).map((one) => ({ group: one, inferred })));
  }

  /** Data sources are not in state, so a value that passed through one carries the resources that it read. */
  private managedBehind(group: GroupId): GroupId[] {
    const known = this.managed.get(group);
    if (known) return known;
    const { draft } = this.context;
    const found: InstanceId[] = [];
    const groups = new Set([group]);
    for (const one of groups) {
      for (const id of draft.members(one)) {
        const { block, arguments: all, orderedAfter } = draft.instance(id);
        if (this.isSaved(id)) found.push(id);
        if (draft.block(block).kind !== 'data') continue;
        for (const origin of [...all.flatMap(({ origins }) => origins), ...orderedAfter.filter(({ via }) => !via)])
          groups.add(origin.group);
      }
    }
    const byBlock = groupBy(unique(found), (id) => draft.instance(id).block);
    const result = Array.from(byBlock.values(), (members) => draft.groupOf(members));
    this.managed.set(group, result);
    return result;
  }

  /** By the longest path above each entry, then by address. Among siblings this is a guess. */
  private inStateOrder(entries: PulumiEntry[]): PulumiEntry[] {
    const { draft } = this.context;
    const count = draft.instances.length;
    const above = new Map(
      entries.map(({ instance, dependencies }) => [
        instance,
        [...dependencies, ...draft.instance(instance).orderedAfter].map(({ group }) => count + group),
      ]),
    );
    const neighbours = (node: number): number[] =>
      node < count ? (above.get(node) ?? []) : draft.members(node - count);
    const depth = new Int32Array(count + draft.groups.length);
    for (const node of findComponents(depth.length, neighbours).order) {
      for (const other of neighbours(node)) depth[node] = Math.max(at(depth, node), at(depth, other) + 1);
    }
    return entries.toSorted((a, b) => at(depth, a.instance) - at(depth, b.instance));
  }

  private removedModules(): PulumiState['removedModules'] {
    const { instances } = this.context.draft;
    const modulesOf = (surviving: boolean): Set<string> => {
      const addresses = unique(
        instances.filter((one) => survives(one) === surviving).map(({ moduleAddress }) => moduleAddress),
      );
      return new Set(addresses.flatMap((address) => moduleSteps(address).map((step) => step.address)));
    };
    const kept = modulesOf(true);
    return [...modulesOf(false)]
      .filter((address) => !kept.has(address))
      .map((address) => ({ address, dependencies: [] }));
  }
}

/** One per group; a firm dependency comes first and so outranks an inferred one. */
function distinct(dependencies: SavedDependency[]): SavedDependency[] {
  return Array.from(
    groupBy(dependencies, ({ group }) => group),
    ([group, same]): SavedDependency =>
      same.every(({ inferred }) => inferred) ? { group, inferred: true } : { group },
  );
}
