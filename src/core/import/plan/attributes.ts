/** Records what the plan and the old value say of each attribute that something reads. */
import { at, own, remember } from '../../base/collections';
import { equal, field, isEmpty, isMarkedAt, stringsIn, valueAt } from '../../base/json';
import { overlaps, topOf } from '../../base/paths';
import type { BlockId, InstanceId, ValueShape } from '../../model/stack';
import type { Draft } from '../draft';
import type { AttributeRecord } from '../records';
import { indexOfWord } from './value-matcher';

const WORDS = /[a-z\d-]+/gi;
const SHORTEST_TELLING_WORD = 3;
/** Enough to find one that does not depend on the block in question. */
const MOST_BLOCKS_PER_WORD = 12;

export function describeAttributes(draft: Draft): void {
  const describer = new AttributeDescriber(draft);
  const described = new Set<string>();
  for (const instance of draft.instances) {
    for (const origins of [...instance.arguments.map((argument) => argument.origins), instance.triggers]) {
      for (const { group, attribute } of origins) {
        if (attribute === null || described.has(`${group} ${attribute}`)) continue;
        described.add(`${group} ${attribute}`);
        for (const id of draft.members(group)) describer.request(id, attribute);
      }
    }
  }
  describer.finish();
}

class AttributeDescriber {
  private readonly pending: [InstanceId, string][] = [];
  private readonly blocksByWord = new Map<string, Map<string, Set<BlockId>>>();
  private readonly holdersByValue = new WeakMap<InstanceId[], Map<string, Map<unknown, InstanceId>>>();

  constructor(private readonly draft: Draft) {}

  request(id: InstanceId, path: string): void {
    this.pending.push([id, path]);
  }

  finish(): void {
    for (const [id, path] of this.pending) {
      const { attributes } = this.draft.instance(id);
      if (path !== '__proto__' && !own(attributes, path)) attributes[path] = this.describe(id, path);
    }
  }

  private describe(id: InstanceId, path: string): AttributeRecord {
    const instance = this.draft.instance(id);
    const block = this.draft.block(instance.block);
    const { before, after, unknown, applied } = at(this.draft.values, id);
    const old = valueAt(before, path);
    const isUnknown = isMarkedAt(unknown, path);
    const isSame = instance.action === 'read' || (instance.existed && equal(old, valueAt(after, path), true));
    const attribute: AttributeRecord = {
      planned: isUnknown ? 'unknown' : isSame ? 'same' : 'changed',
      configured: isUnknown
        ? instance.arguments.some((argument) => argument.planned !== 'same' && overlaps(argument.path, path))
        : this.isWritten(instance.block, path),
    };
    if (isUnknown && before && applied)
      attribute.observed = equal(old, valueAt(applied, path), true) ? 'same' : 'differs';
    if (!attribute.configured && instance.existed && block.kind === 'resource')
      attribute.shape = this.shapeOf(id, path);
    return attribute;
  }

  private isWritten(block: BlockId, path: string): boolean {
    if (this.draft.block(block).definedBy === 'none') return path !== 'id';
    if (!path.includes('.')) return this.draft.block(block).written.includes(path);
    const names = path.split('.');
    const reads = this.draft.resources.get(block)?.arguments ?? [];
    return reads.some((read) => read.at.every((name, index) => (names[index] ?? name) === name));
  }

  private shapeOf(id: InstanceId, path: string): ValueShape {
    const value = valueAt(at(this.draft.values, id).before, path);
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
    const sharedWith = this.sharers(id, path);
    for (const sharer of sharedWith) this.request(sharer, path);
    return { look: generated ? 'generated' : 'plain', builtFrom, sharedWith };
  }

  /** The longest first, so that a name is struck out before a part of it. */
  private argumentTexts(id: InstanceId, except: string): [string, string][] {
    const { before, after } = at(this.draft.values, id);
    const { written, definedBy } = this.draft.block(this.draft.instance(id).block);
    const names = definedBy === 'none' ? Object.keys(after ?? {}) : written;
    const texts = names.flatMap((name): [string, string][] => {
      const text = field(before, name);
      return typeof text === 'string' && text.length >= SHORTEST_TELLING_WORD && name !== except ? [[name, text]] : [];
    });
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

  private sharers(id: InstanceId, path: string): InstanceId[] {
    const { draft } = this;
    const value = valueAt(at(draft.values, id).before, path);
    if (typeof value !== 'string') return [];
    const scope = draft.scopeAt(draft.instance(id).moduleAddress);
    return draft.storedDependenciesOf(id).flatMap((block) => {
      const candidates = draft.nearest(block, scope);
      const byPath = remember(this.holdersByValue, candidates, () => new Map<string, Map<unknown, InstanceId>>());
      const holders = remember(
        byPath,
        path,
        () => new Map(candidates.map((other) => [valueAt(at(draft.values, other).before, path), other])),
      );
      return holders.get(value) ?? [];
    });
  }
}
