/** No input holds the old configuration. Old values and stored dependencies show what it read. */
import { at, remember } from '../../base/collections';
import { isEmpty, isListOfObjects, stringsIn, type Value } from '../../base/json';
import type { Dependency, FormerReads } from '../../model/change';
import { isCarried, isInState } from '../../model/lookup';
import type { Block, BlockId, InstanceId, Origin } from '../../model/stack';
import { isKept, type ArgumentRecord, type InstanceRecord } from '../records';
import type { ArgumentContext } from './arguments';

export function findFormerReads(context: ArgumentContext): Map<InstanceId, FormerReads> {
  const { draft } = context;
  const finder = new FormerReadFinder(context);
  const found = new Map<InstanceId, FormerReads>();
  draft.instances.forEach((instance, id) => {
    if (instance.action !== 'no-op' && isInState(draft, id))
      found.set(id, isKept(instance) ? finder.ofKept(id) : finder.ofRemoved(id));
  });
  return found;
}

function isCurrentObject({ existed, deposed }: InstanceRecord, { kind }: Block): boolean {
  return existed && deposed === undefined && kind === 'resource';
}

class FormerReadFinder {
  private readonly nearest = new Map<BlockId[], BlockId[]>();

  constructor(private readonly context: ArgumentContext) {}

  ofKept(id: InstanceId): FormerReads {
    const { draft, hidden } = this.context;
    const { arguments: all, block } = draft.instance(id);
    const reads: FormerReads['arguments'] = new Map();
    for (const argument of all) {
      const origins = argument.planned === 'same' ? null : this.formerOrigins(id, argument);
      if (origins) reads.set(argument.path, { nested: argument.nested, origins });
    }
    return { arguments: reads, others: this.existingIn(hidden.unexplained.get(block) ?? [], id) };
  }

  /** An argument that changes may have been repointed, so only its old value tells. Null if it has not been. */
  private formerOrigins(id: InstanceId, { path, origins: all }: ArgumentRecord): Dependency[] | null {
    const origins = all.filter(isCarried);
    const { draft, matcher } = this.context;
    const old = draft.oldValue(id, path);
    if (isEmpty(old)) return [];
    if (origins.length === 1 && this.isCopyOf(old, at(origins, 0))) return null;
    const texts = stringsIn(old);
    const shown = matcher.match(texts, origins, () => 0);
    const isWhollyShown = texts.every((text) => shown.some(({ holders }) => holders.value === text));
    // Two arguments of one name and value were more likely set from one variable than one from the other.
    const others = isWhollyShown
      ? []
      : this.findByValue(id, texts, origins).filter(({ attribute }) => attribute !== path);
    const confirmed = shown.map(({ candidate, holders }) => ({
      group: matcher.groupOf(holders),
      inferred: candidate.inferred,
    }));
    // A function can hide the origin's value, so an origin stays unless another resource's value is there instead.
    const unconfirmed = origins.filter((origin) => {
      if (shown.some(({ candidate }) => candidate === origin)) return false;
      return !isInState(draft, draft.firstOf(origin.group)) || (!others.length && !shown.length);
    });
    return [...confirmed, ...unconfirmed, ...others];
  }

  private isCopyOf(value: Value, { group, attribute }: Origin): boolean {
    const { draft } = this.context;
    const members = draft.members(group);
    return members.length === 1 && attribute !== null && draft.oldValue(draft.firstOf(group), attribute) === value;
  }

  private findByValue(id: InstanceId, texts: string[], present: readonly Origin[]): Origin[] {
    if (!texts.length) return [];
    const { draft, matcher } = this.context;
    const candidates = [
      ...present.map(({ group, attribute }) => ({ group, attribute, depth: -2e6 })),
      ...this.existingIn(draft.storedDependenciesOf(id), id).map(({ group }) => ({
        group,
        attribute: null,
        depth: draft.storedDependenciesOf(draft.firstOf(group)).length,
      })),
    ];
    return matcher
      .match(texts, candidates, ({ candidate, holders }) => candidate.depth + (holders.computed ? 0 : 1e6))
      .filter(({ candidate }) => candidate.depth >= 0)
      .map(({ holders }) => ({ group: matcher.groupOf(holders), attribute: holders.attribute, inferred: true }));
  }

  /** What a removed block read is in no configuration; its stored list and its values are all that is left. */
  ofRemoved(id: InstanceId): FormerReads {
    const { draft, hidden } = this.context;
    const { written } = draft.blockOf(id);
    const stored = draft.storedDependenciesOf(id);
    const reads: FormerReads['arguments'] = new Map();
    for (const [name, value] of Object.entries((stored.length && draft.valuesOf(id).before) || {})) {
      if (name === 'id' || name.startsWith('tags') || (written.length && !written.includes(name))) continue;
      // A value held under the same name, such as a zone, is more often inherited than read.
      const origins = this.findByValue(id, stringsIn(value), []).filter(
        ({ attribute }) => attribute !== name || written.length,
      );
      if (origins.length) reads.set(name, { nested: isListOfObjects(value) || undefined, origins });
    }
    const direct = remember(this.nearest, stored, () =>
      hidden.nearestOf(stored.filter((entry) => draft.block(entry).kind === 'resource')),
    );
    return { arguments: reads, others: this.existingIn(direct, id) };
  }

  /** For each block, its current objects nearest to the reader. */
  private existingIn(blocks: readonly BlockId[], reader: InstanceId): Dependency[] {
    const { draft } = this.context;
    const found: Dependency[] = [];
    for (const block of blocks) {
      const group = draft.subgroup(draft.nearest(block, draft.scopeOf(reader)), isCurrentObject);
      if (group !== null) found.push({ group, inferred: true });
    }
    return found;
  }
}
