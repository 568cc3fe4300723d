import { diffArrays } from 'diff';

/** The search is quadratic in the number of edits, so beyond this only the shared ends are found. */
const MOST_EDITS = 600;

export interface Stretch<T> {
  sign: ' ' | '-' | '+';
  items: T[];
}

/** The shortest way from one sequence to the other. */
export function stretchesOf<T>(before: T[], after: T[]): Stretch<T>[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [gone, come] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const found = gone.length > 0 && come.length > 0 ? diffArrays(gone, come, { maxEditLength: MOST_EDITS }) : undefined;
  const middle: Stretch<T>[] = found?.map(({ added, removed, value }) => ({
    sign: added ? '+' : removed ? '-' : ' ',
    items: value,
  })) ?? [
    { sign: '-', items: gone },
    { sign: '+', items: come },
  ];
  const all: Stretch<T>[] = [
    { sign: ' ', items: before.slice(0, head) },
    ...middle,
    { sign: ' ', items: before.slice(before.length - tail) },
  ];
  return all.filter(({ items }) => items.length > 0);
}

/** The places, before and after, of the items that both sequences have in the same order. */
export function sharedPlaces<T>(before: T[], after: T[]): [number, number][] {
  const places: [number, number][] = [];
  let [from, to] = [0, 0];
  for (const { sign, items } of stretchesOf(before, after)) {
    if (sign === ' ') items.forEach((_, offset) => places.push([from + offset, to + offset]));
    if (sign !== '+') from += items.length;
    if (sign !== '-') to += items.length;
  }
  return places;
}
