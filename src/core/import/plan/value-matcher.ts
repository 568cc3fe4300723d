/** Finds whose old values occur in an argument's old text. */
import { remember, rememberPair, unique, type PairCache } from '../../base/collections';
import { stringsIn, valueAt } from '../../base/json';
import type { GroupId, InstanceId } from '../../model/stack';
import type { Draft } from '../draft';

/** Members of a group that hold one value under one attribute. */
export interface Holders {
  value: string;
  attribute: string;
  computed: boolean;
  /** An argument holds it too, as `name` often holds the `id`. */
  isAlsoWritten: boolean;
  instances: InstanceId[];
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

interface Occurrence<C> extends Match<C> {
  start: number;
  end: number;
}

/** Between equal values, the lowest wins. */
type Rank<C> = (match: Match<C>) => number;

interface ValueIndex {
  holders: Map<string, Holders>;
  /** Of the values. Worked out once a text has to be searched. */
  lengths?: number[];
}

/** Shorter values turn up by chance, so they count only where the attribute is known. */
const SHORTEST_TELLING_VALUE = 3;
const LONGEST_SEARCHED_TEXT = 20_000;

export class ValueMatcher {
  private readonly indexes: PairCache<string | null, GroupId, ValueIndex> = new Map();
  private readonly memberSets = new Map<Holders, Set<InstanceId>>();

  constructor(private readonly draft: Draft) {}

  /** A text that is a value as a whole is not searched for others. */
  match<C extends Candidate>(texts: readonly string[], candidates: readonly C[], rank: Rank<C>): Match<C>[] {
    if (!texts.length || !candidates.length) return [];
    const matches = new Map<Holders, Match<C>>();
    for (const text of texts) {
      const whole = this.matchWhole(text, candidates, rank);
      if (whole) matches.set(whole.holders, whole);
      else for (const match of this.matchParts(text, candidates, rank)) matches.set(match.holders, match);
    }
    return [...matches.values()];
  }

  /** All the holders, or only `likely` if it is one of them. */
  groupOf(holders: Holders, likely?: InstanceId): GroupId {
    const { instances } = holders;
    const canNarrow = likely !== undefined && instances.length > 1;
    if (canNarrow && remember(this.memberSets, holders, () => new Set(instances)).has(likely))
      return this.draft.groupOf([likely]);
    return (holders.group ??= this.draft.groupOf(instances));
  }

  private matchWhole<C extends Candidate>(text: string, candidates: readonly C[], rank: Rank<C>): Match<C> | null {
    let best: Match<C> | null = null;
    for (const candidate of candidates) {
      const holders = this.indexOf(candidate).holders.get(text);
      if (holders && (!best || rank({ candidate, holders }) < rank(best))) best = { candidate, holders };
    }
    return best;
  }

  /** Longest values first, each piece of text used once. */
  private matchParts<C extends Candidate>(text: string, candidates: readonly C[], rank: Rank<C>): Match<C>[] {
    const found: Occurrence<C>[] = [];
    const starts = wordBoundaries(text);
    for (const candidate of candidates) {
      const index = this.indexOf(candidate);
      index.lengths ??= unique([...index.holders.keys()].map((value) => value.length));
      for (const length of index.lengths) {
        for (const start of starts) {
          const end = start + length;
          if (end > text.length) break;
          const holders = isBoundary(text, end) && index.holders.get(text.slice(start, end));
          if (holders) found.push({ candidate, holders, start, end });
        }
      }
    }
    if (found.length < 2) return found;
    const used = new Uint8Array(text.length);
    found.sort((a, b) => b.end - b.start - (a.end - a.start) || rank(a) - rank(b));
    return found.filter(({ start, end }) => {
      const isFree = !used.subarray(start, end).includes(1);
      if (isFree) used.fill(1, start, end);
      return isFree;
    });
  }

  private indexOf({ group, attribute }: Candidate): ValueIndex {
    return rememberPair(this.indexes, attribute, group, () => {
      const holders = new Map<string, Holders>();
      for (const id of this.draft.members(group)) {
        const { before } = this.draft.valuesOf(id);
        const { written } = this.draft.blockOf(id);
        if (attribute !== null) {
          for (const text of stringsIn(valueAt(before, attribute)))
            if (text) addHolder(holders, text, id, attribute, written);
          continue;
        }
        for (const name in before) {
          // Without a name to go by, maps such as `tags` match too much.
          const value = before[name];
          if (typeof value === 'string' && value.length >= SHORTEST_TELLING_VALUE)
            addHolder(holders, value, id, name, written);
        }
      }
      return { holders, lengths: undefined };
    });
  }
}

/** Where one object holds a value twice, readers mostly take the computed attribute, and of those the `id`. */
function addHolder(
  index: Map<string, Holders>,
  value: string,
  id: InstanceId,
  attribute: string,
  written: string[],
): void {
  const known = index.get(value);
  const computed = !written.includes(attribute);
  if (known?.attribute === attribute) {
    if (known.instances.at(-1) !== id) known.instances.push(id);
  } else if (!known || (computed && (!known.computed || attribute === 'id'))) {
    const isAlsoWritten = !!known && (known.isAlsoWritten || !known.computed);
    index.set(value, { value, attribute, computed, isAlsoWritten, instances: [id], group: undefined });
  } else if (known.computed && !computed) {
    known.isAlsoWritten = true;
  }
}

function wordBoundaries(text: string): number[] {
  const positions: number[] = [];
  const last = Math.min(text.length, LONGEST_SEARCHED_TEXT);
  for (let position = 0; position < last; position++) if (isBoundary(text, position)) positions.push(position);
  return positions;
}

function isBoundary(text: string, position: number): boolean {
  if (position === 0 || position === text.length) return true;
  return !isAlphanumeric(text.charCodeAt(position - 1)) || !isAlphanumeric(text.charCodeAt(position));
}

function isAlphanumeric(code: number): boolean {
  return (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}

/** A hash or an encoding, which does not show what it was made from. */
export function isDigest(text: string): boolean {
  return /^[\w+/=]{32,}$/.test(text);
}

/** The index of `word` in `text` where it is not part of a longer word, or -1. */
export function indexOfWord(text: string, word: string): number {
  for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
    if (isBoundary(text, start) && isBoundary(text, start + word.length)) return start;
  }
  return -1;
}
