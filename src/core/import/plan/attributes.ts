/** Records what the plan and the old value say of each attribute that something reads. */
import { at, isFirstVisit, own, remember, rememberPair, type PairCache } from '../../base/collections';
import { equal, field, isEmpty, isMarkedAt, stringsIn, valueAt, type Value } from '../../base/json';
import { overlaps, topOf } from '../../base/paths';
import type { BlockId, GroupId, InstanceId, Origin, ValueShape } from '../../model/stack';
import type { Draft } from '../draft';
import type { AttributeRecord } from '../records';
import { observedAt } from '../values';
import type { NullFinder } from './nulls';
import { indexOfWord } from './value-matcher';

const WORDS = /[a-z\d-]+/gi;
const SHORTEST_TELLING_WORD = 3;
/** Enough to find one that does not depend on the block in question. */
const MOST_BLOCKS_PER_WORD = 12;

export function describeAttributes(draft: Draft, nulls?: NullFinder): void {
  const describer = new AttributeDescriber(draft, nulls);
  forEachAttributeRead(draft, (id, path) => describer.add(id, path));
  for (const [id, path] of describer.shared) describer.add(id, path);
}

/** Visits what the arguments and triggers read. Readers that share a group cost one pass over it. */
export function forEachAttributeRead(draft: Draft, visit: (id: InstanceId, path: string) => void): void {
  const visited = new Map<string, Set<GroupId>>();
  const follow = ({ group, attribute }: Origin): void => {
    if (attribute === null || attribute === '__proto__') return;
    const groups = remember(visited, attribute, () => new Set<GroupId>());
    if (isFirstVisit(groups, group)) for (const id of draft.members(group)) visit(id, attribute);
  };
  for (const instance of draft.instances) {
    for (const { origins } of instance.arguments) origins.forEach(follow);
    instance.triggers.forEach(follow);
  }
}

class AttributeDescriber {
  /** Attributes that nothing may read, but whose value one that is read shares. */
  readonly shared: [InstanceId, string][] = [];
  private readonly blocksByWord = new Map<string, Map<string, Set<BlockId>>>();
  private readonly holdersByValue: PairCache<string, InstanceId[], Map<unknown, InstanceId>> = new Map();

  constructor(
    private readonly draft: Draft,
    private readonly nulls: NullFinder | undefined,
  ) {}

  add(id: InstanceId, path: string): void {
    const { attributes } = this.draft.instance(id);
    if (!own(attributes, path)) attributes[path] = this.describe(id, path);
  }

  private describe(id: InstanceId, path: string): AttributeRecord {
    const instance = this.draft.instance(id);
    const block = this.draft.block(instance.block);
    const values = this.draft.valuesOf(id);
    const { before, after, unknown } = values;
    const old = valueAt(before, path);
    const isUnknown = isMarkedAt(unknown, path);
    const isSame = instance.action === 'read' || (instance.existed && equal(old, valueAt(after, path), true));
    const attribute: AttributeRecord = {
      planned: isUnknown ? 'unknown' : isSame ? 'same' : 'changed',
      configured: isUnknown
        ? instance.arguments.some((argument) => argument.planned !== 'same' && overlaps(argument.path, path))
        : this.isSet(id, path),
    };
    // A new object's plan shows for itself what is left to the provider.
    const isShown = !instance.existed || instance.action === 'replace' || isUnknown || block.definedBy !== 'plan';
    if (attribute.configured && !isShown && block.kind === 'resource')
      Object.assign(attribute, this.nulls?.settingOf(id, path));
    const observed = isUnknown && observedAt(values, path);
    if (observed) attribute.observed = observed;
    if (!attribute.configured && instance.existed && block.kind === 'resource')
      attribute.shape = this.shapeOf(id, path, old);
    return attribute;
  }

  private isSet(id: InstanceId, path: string): boolean {
    const { definedBy, written } = this.draft.blockOf(id);
    if (definedBy === 'none') return path !== 'id';
    return this.draft.setPaths.get(id)?.some((one) => overlaps(one, path)) ?? written.includes(path);
  }

  private shapeOf(id: InstanceId, path: string, value: Value): ValueShape {
    if (isEmpty(value)) return { look: 'empty', builtFrom: [], sharedWith: [] };
    let rest = typeof value === 'object' ? stringsIn(value).join(' ') : String(value);
    const builtFrom: string[] = [];
    for (const [name, text] of this.argumentTexts(id, topOf(path))) {
      let start = indexOfWord(rest, text);
      if (start >= 0) builtFrom.push(name);
      for (; start >= 0; start = indexOfWord(rest, text))
        rest = `${rest.slice(0, start)}\0${rest.slice(start + text.length)}`;
    }
    const generated = rest.match(WORDS)?.some((word) => /\d/.test(word) && !this.isCommon(word, path, id));
    const sharedWith = typeof value === 'string' ? this.sharers(id, path, value) : [];
    for (const sharer of sharedWith) this.shared.push([sharer, path]);
    return { look: generated ? 'generated' : 'plain', builtFrom, sharedWith };
  }

  /** The longest first, so that a name is struck out before a part of it. */
  private argumentTexts(id: InstanceId, except: string): [string, string][] {
    const { before, after } = this.draft.valuesOf(id);
    const { written, definedBy } = this.draft.blockOf(id);
    const texts: [string, string][] = [];
    for (const name of definedBy === 'none' ? Object.keys(after ?? {}) : (this.draft.setPaths.get(id) ?? written)) {
      const text = field(before, name);
      if (typeof text === 'string' && text.length >= SHORTEST_TELLING_WORD && name !== except) texts.push([name, text]);
    }
    return texts.toSorted((a, b) => b[1].length - a[1].length);
  }

  /** A region or an account number has digits too, but unrelated resources share it. */
  private isCommon(word: string, path: string, id: InstanceId): boolean {
    if (word.length < SHORTEST_TELLING_WORD || path === 'id') return false;
    const { draft } = this;
    const { block } = draft.instance(id);
    const users = remember(this.blocksByWord, path, () => this.indexWords(path)).get(word) ?? [];
    return [...users].some(
      (other) => other !== block && !draft.storedDependenciesOf(at(draft.block(other).instances, 0)).includes(block),
    );
  }

  private indexWords(path: string): Map<string, Set<BlockId>> {
    const index = new Map<string, Set<BlockId>>();
    this.draft.values.forEach(({ before }, id) => {
      const text = valueAt(before, path);
      for (const word of (typeof text === 'string' && text.match(WORDS)) || []) {
        const blocks = remember(index, word, () => new Set<BlockId>());
        if (blocks.size < MOST_BLOCKS_PER_WORD) blocks.add(this.draft.instance(id).block);
      }
    });
    return index;
  }

  private sharers(id: InstanceId, path: string, value: string): InstanceId[] {
    const { draft } = this;
    const found: InstanceId[] = [];
    for (const block of draft.storedDependenciesOf(id)) {
      // Most values occur nowhere in the block, which spares an index for each of its module instances.
      if (!this.holdersAmong(draft.block(block).instances, path).has(value)) continue;
      const holder = this.holdersAmong(draft.nearest(block, draft.scopeOf(id)), path).get(value);
      if (holder !== undefined) found.push(holder);
    }
    return found;
  }

  private holdersAmong(ids: InstanceId[], path: string): Map<unknown, InstanceId> {
    return rememberPair(
      this.holdersByValue,
      path,
      ids,
      () => new Map(ids.map((id) => [this.draft.oldValue(id, path), id])),
    );
  }
}
