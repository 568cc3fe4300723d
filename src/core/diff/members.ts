/** Which member of a list or set is which. A plan has no schema, so identity is read from the values. */
import { at, groupBy, pushTo } from '../base/collections';
import { equal, field, hasMark, isEmpty, isObject, type Json, type Value } from '../base/json';
import { childOf } from '../base/marks';
import { sharedPlaces } from './sequences';

/** Indexes before and after. An added member has no `from`, and a removed one no `to`. */
export interface Match {
  from: number | null;
  to: number | null;
  /** It changes places with others, and is not merely shifted by them. */
  moved?: true;
}

/** The fields that name a member, the most telling first. */
export const NAMING_FIELDS = ['name', 'Name', 'sid', 'Sid', 'key', 'id', 'device_name', 'header_name', 'path_pattern'];

/** A value that more members than this share tells none of them apart. */
const MOST_HOLDERS = 24;

function spelling(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(spelling).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const names = Object.keys(value).filter((name) => value[name] != null);
  return `{${names.toSorted().map((name) => JSON.stringify(name) + spelling(value[name]))}}`;
}

function nameOf(member: Value): string | undefined {
  const name = NAMING_FIELDS.find((one) => typeof field(member, one) === 'string' && field(member, one) !== '');
  return name && `${name} ${String(field(member, name))}`;
}

/** Each field that is set, with its value. */
function traitsOf(member: Value): string[] {
  const entries = typeof member === 'object' && member !== null ? Object.entries(member) : [];
  return entries.flatMap(([name, value]) => (isEmpty(value) ? [] : `${name} ${spelling(value)}`));
}

class Pairing {
  /** From the index after to the index before. */
  readonly origins = new Map<number, number>();
  private readonly taken = new Set<number>();

  constructor(
    private readonly before: Value[],
    private readonly after: Value[],
    private readonly unknown: Value,
  ) {}

  get gone(): number[] {
    return [...this.before.keys()].filter((from) => !this.taken.has(from));
  }

  get come(): number[] {
    return [...this.after.keys()].filter((to) => !this.origins.has(to));
  }

  pair(from: number | undefined, to: number): void {
    if (from === undefined || this.taken.has(from) || this.origins.has(to)) return;
    this.origins.set(to, from);
    this.taken.add(from);
  }

  pairEqual(): void {
    const old = this.before.map(spelling);
    const planned = this.after.map((member, to) => (hasMark(childOf(this.unknown, to)) ? '?' : spelling(member)));
    for (const [from, to] of sharedPlaces(old, planned)) this.pair(from, to);
    const waiting = groupBy(this.gone.toReversed(), (from) => old[from]);
    for (const to of this.come) this.pair(waiting.get(planned[to])?.pop(), to);
  }

  pairNamesakes(): void {
    const old = groupBy(this.gone, (from) => nameOf(this.before[from]));
    for (const [name, places] of groupBy(this.come, (to) => nameOf(this.after[to]))) {
      if (name && places.length === 1 && old.get(name)?.length === 1) this.pair(old.get(name)?.[0], at(places, 0));
    }
  }

  /** The most alike first. Two with different names are one member only if nothing else differs. */
  pairSimilar(): void {
    const traits = new Map(this.gone.map((from) => [from, new Set(traitsOf(this.before[from]))]));
    const holders = new Map<string, number[]>();
    for (const [from, own] of traits) for (const trait of own) pushTo(holders, trait, from);
    const candidates = this.come.flatMap((to) => {
      const own = traitsOf(this.after[to]);
      const telling = own.map((trait) => holders.get(trait) ?? []).filter(({ length }) => length <= MOST_HOLDERS);
      const nearest = [...new Set(telling.toSorted((a, b) => a.length - b.length).flat())].slice(0, MOST_HOLDERS);
      return nearest.flatMap((from) => {
        const shared = own.filter((trait) => traits.get(from)?.has(trait)).length;
        const size = Math.max(own.length, traits.get(from)?.size ?? 0);
        const isAlike = this.areNamedApart(from, to) ? shared === size - 1 : shared * 2 >= size;
        return isAlike ? { from, to, likeness: shared / size } : [];
      });
    });
    candidates.sort((a, b) => b.likeness - a.likeness || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
    for (const { from, to } of candidates) this.pair(from, to);
  }

  /** An unknown member may be any that is left. So may the only new one, in the place of the only old one. */
  pairRest(): void {
    const gone = this.gone.toReversed();
    for (const to of this.come) {
      const isBlank = hasMark(childOf(this.unknown, to)) && traitsOf(this.after[to]).length === 0;
      if (isBlank) this.pair(gone.pop(), to);
    }
    // With a single field, nothing but its place can tell which member one is.
    const isBare = (member: Value): boolean => isObject(member) && traitsOf(member).length <= 1;
    for (const to of this.come) if (isBare(this.after[to]) && isBare(this.before[to])) this.pair(to, to);
    const [to, another] = this.come;
    if (to !== undefined && another === undefined && this.gone.join() === String(to) && !this.areNamedApart(to, to))
      this.pair(to, to);
  }

  private areNamedApart(from: number, to: number): boolean {
    const [old, planned] = [nameOf(this.before[from]), nameOf(this.after[to])];
    return old !== undefined && planned !== undefined && old !== planned;
  }
}

/** Two versions of a value, and the mirror of the new one's unknowns. */
export type Pair = [before: Value, after: Value, unknown: Value];

export interface Alignment {
  /** The old value, with the members of each list in the new order, and the removed ones last. */
  before: Value;
  /** Both versions with only the members that they share. */
  shared: Pair;
}

/** Lines members up, for a comparison by position. `onMember` hears of each block that comes or goes, by dotted path. */
export function align(
  pair: Pair,
  path: string,
  onMember: (path: string, change: 'added' | 'removed') => void,
): Alignment {
  const [before, after, unknown] = pair;
  const inside = (from: string | number, to: string | number, inner: string): Alignment =>
    align([childOf(before, from), childOf(after, to), childOf(unknown, to)], inner, onMember);
  if (isObject(before) && isObject(after)) {
    const names = Object.keys({ ...before, ...after, ...(isObject(unknown) && unknown) });
    const parts = names.map((name) => [name, inside(name, name, `${path}.${name}`)] as const);
    const gather = (pick: (part: Alignment) => Value): Value =>
      Object.fromEntries(parts.flatMap(([name, part]) => (pick(part) === undefined ? [] : [[name, pick(part)]])));
    const side = (index: number): Value => gather(({ shared }) => shared[index]);
    return { before: gather((part) => part.before), shared: [side(0), side(1), side(2)] };
  }
  const areBlocks = Array.isArray(before) && Array.isArray(after) && [...before, ...after].every(isObject);
  const matches = areBlocks ? matchMembers(before, after, unknown) : [];
  // Equal members never change places in a set, so this is a list, and its order is part of its value.
  const isReordered = matches.some(
    ({ from, to, moved }) => moved && !hasMark(unknown) && equal(childOf(before, from ?? -1), childOf(after, to ?? -1)),
  );
  if (!areBlocks || isReordered) return { before, shared: pair };
  const kept = matches.flatMap(({ from, to }) => (from === null || to === null ? [] : inside(from, to, path)));
  const removed = matches.flatMap(({ from, to }) => (from !== null && to === null ? [at(before, from)] : []));
  if (removed.length > 0) onMember(path, 'removed');
  if (kept.length < after.length) onMember(path, 'added');
  const side = (index: number): Json[] => kept.map(({ shared }) => shared[index] ?? null);
  return { before: [...kept.map((part) => part.before ?? null), ...removed], shared: [side(0), side(1), side(2)] };
}

/** In the new order, with each removed member where it used to be. `unknown` mirrors `after`. */
export function matchMembers(before: Value[], after: Value[], unknown?: Value): Match[] {
  if (before.length === 0) return after.map((_, to) => ({ from: null, to }));
  if (after.length === 0) return before.map((_, from) => ({ from, to: null }));
  if (before.length === 1 && after.length === 1) return [{ from: 0, to: 0 }];
  const pairing = new Pairing(before, after, unknown);
  pairing.pairEqual();
  pairing.pairNamesakes();
  pairing.pairSimilar();
  pairing.pairRest();

  const { origins, gone } = pairing;
  // A set puts the members with unknowns last, so their places say nothing of the others'.
  const kinds = groupBy(after.keys(), (to) => hasMark(childOf(unknown, to)));
  const steady = new Set(
    [...kinds.values()].flatMap((places) => {
      const newOrder = places.flatMap((to) => origins.get(to) ?? []);
      const oldOrder = newOrder.toSorted((a, b) => a - b);
      return sharedPlaces(oldOrder, newOrder).map(([place]) => oldOrder[place]);
    }),
  );
  const matches: Match[] = [];
  let waiting: Match[] = [];
  let listed = 0;
  const catchUp = (upTo: number): void => {
    while (listed < gone.length && at(gone, listed) < upTo) matches.push({ from: at(gone, listed++), to: null });
    for (const match of waiting) matches.push(match);
    waiting = [];
  };
  for (const to of after.keys()) {
    const from = origins.get(to) ?? null;
    if (from !== null && steady.has(from)) catchUp(from);
    if (from === null) waiting.push({ from, to });
    else if (steady.has(from)) matches.push({ from, to });
    else waiting.push({ from, to, moved: true });
  }
  catchUp(Infinity);
  return matches;
}
