import { pushTo, unique } from '../../base/collections';

const SHORTEST = 4;
const LONGEST = 80;

/** Finds the names that differ from a text by one typo, without comparing it with each of them. */
export function typoFinder(names: Iterable<string>): (text: string) => string[] {
  const index = new Map<string, string[]>();
  for (const name of names) for (const key of keysOf(name)) pushTo(index, key, name);
  return (text) => unique(keysOf(text).flatMap((key) => index.get(key) ?? [])).filter((name) => isTypo(text, name));
}

function levelled(text: string): string {
  return text.toLowerCase().replaceAll('_', '-');
}

/** The text and each way to drop one character. Digits are kept, since a different number is no typo. */
function keysOf(text: string): string[] {
  if (text.length < SHORTEST || text.length > LONGEST) return [];
  const plain = levelled(text);
  const shorter = plain
    .split('')
    .flatMap((letter, index) => (/\d/.test(letter) ? [] : plain.slice(0, index) + plain.slice(index + 1)));
  return unique([plain, ...shorter]);
}

/** Another case or separator, or one letter added, dropped, changed or swapped with its neighbour. */
function isTypo(text: string, name: string): boolean {
  const [a, b] = [levelled(text), levelled(name)];
  if (a === b) return text !== name;
  let start = 0;
  while (a[start] === b[start]) start++;
  let shared = 0;
  while (shared < Math.min(a.length, b.length) - start && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  const [left, right] = [a.slice(start, a.length - shared), b.slice(start, b.length - shared)];
  if (/\d/.test(left + right)) return false;
  if (left.length === 2) return right === `${left[1]}${left[0]}`;
  // `zone-a` and `zone-b` are siblings.
  const standsAlone = !/[a-z]/.test(`${a[start - 1] ?? ''}${shared > 0 ? a.at(-shared) : ''}`);
  return left.length < 2 && right.length < 2 && !standsAlone;
}
