/** Finds whose old values occur in an argument's old text. */
import { at, remember } from '../../base/collections';
import { stringsIn, valueAt } from '../../base/json';
import type { GroupId, InstanceId } from '../../model/stack';
import type { Draft } from '../draft';

/** Members of a group that hold one value under one attribute. */
export interface Holders {
  value: string;
  attribute: string;
  computed: boolean;
  instances: Set<InstanceId>;
  group?: GroupId;
}

export interface Candidate {
  group: GroupId;
  /** Null to try every attribute. */
  attribute: string | null;
}

export interface Match<C> {
  candidate: C;
  holders: Holders;
}

interface ValueIndex {
  holders: Map<string, Holders>;
  lengths: number[];
}

/** Shorter values turn up by chance, so they count only where the attribute is known. */
const SHORTEST_TELLING_VALUE = 3;
const LONGEST_SEARCHED_TEXT = 20_000;

export class ValueMatcher {
  private readonly indexes = new Map<string, ValueIndex>();

  constructor(private readonly draft: Draft) {}

  /** Longest values first, each piece of text used once. Between equal values, `rank` decides, lowest first. */
  match<C extends Candidate>(
    texts: readonly string[],
    candidates: readonly C[],
    rank: (match: Match<C>) => number,
  ): Match<C>[] {
    if (!texts.length || !candidates.length) return [];
    const indexed = candidates.map((candidate) => ({ candidate, index: this.indexOf(candidate) }));
    const matches = new Map<Holders, Match<C>>();
    for (const text of texts) {
      const hits: (Match<C> & { start: number; end: number })[] = [];
      for (const { candidate, index } of indexed) {
        const holders = index.holders.get(text);
        if (holders) hits.push({ candidate, holders, start: 0, end: text.length });
      }
      if (!hits.length) {
        for (const { candidate, index } of indexed) {
          forEachOccurrence(text, index, (holders, start, end) => hits.push({ candidate, holders, start, end }));
        }
      }
      const used = new Uint8Array(hits.length > 1 ? text.length : 0);
      for (const hit of hits.toSorted((a, b) => b.end - b.start - (a.end - a.start) || rank(a) - rank(b))) {
        if (used.subarray(hit.start, hit.end).includes(1)) continue;
        used.fill(1, hit.start, hit.end);
        matches.set(hit.holders, hit);
      }
    }
    return [...matches.values()];
  }

  groupOf(holders: Holders): GroupId {
    return (holders.group ??= this.draft.groupOf([...holders.instances]));
  }

  private indexOf({ group, attribute }: Candidate): ValueIndex {
    return remember(this.indexes, `${group} ${attribute}`, () => {
      const holders = new Map<string, Holders>();
      for (const id of this.draft.members(group)) {
        const { before } = at(this.draft.values, id);
        const { written } = this.draft.block(this.draft.instance(id).block);
        for (const name of attribute === null ? Object.keys(before ?? {}) : [attribute]) {
          const value = valueAt(before, name);
          // Without a name to go by, maps such as `tags` match too much.
          const texts = attribute !== null ? stringsIn(value) : typeof value === 'string' ? [value] : [];
          for (const text of texts) {
            if (text.length >= (attribute === null ? SHORTEST_TELLING_VALUE : 1)) {
              addHolder(holders, text, id, name, !written.includes(name));
            }
          }
        }
      }
      return { holders, lengths: [...new Set(Array.from(holders.keys(), (text) => text.length))] };
    });
  }
}

/** Where one object holds a value twice, readers mostly take the computed attribute, and of those the `id`. */
function addHolder(
  index: Map<string, Holders>,
  text: string,
  id: InstanceId,
  attribute: string,
  computed: boolean,
): void {
  const known = index.get(text);
  if (known?.attribute === attribute) known.instances.add(id);
  else if (!known || (computed && (!known.computed || attribute === 'id'))) {
    index.set(text, { value: text, attribute, computed, instances: new Set([id]) });
  }
}

function forEachOccurrence(
  text: string,
  index: ValueIndex,
  found: (holders: Holders, start: number, end: number) => void,
): void {
  const last = Math.min(text.length, LONGEST_SEARCHED_TEXT);
  for (let start = 0; start < last; start++) {
    if (!isBoundary(text, start)) continue;
    for (const length of index.lengths) {
      const end = start + length;
      const holders = end <= text.length && isBoundary(text, end) && index.holders.get(text.slice(start, end));
      if (holders) found(holders, start, end);
    }
  }
}

function isBoundary(text: string, position: number): boolean {
  return !isAlphanumeric(text.charCodeAt(position - 1)) || !isAlphanumeric(text.charCodeAt(position));
}

function isAlphanumeric(code: number): boolean {
  return (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}

/** The index of `word` in `text` where it is not part of a longer word, or -1. */
export function indexOfWord(text: string, word: string): number {
  for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
    if (isBoundary(text, start) && isBoundary(text, start + word.length)) return start;
  }
  return -1;
}
