import { remember } from '../base/collections';

/** A short word or number is found only where it stands alone: `admin` is not in `administrator`. */
const SHORT_WORD = /^(\p{L}{1,5}|\d{1,5})$/u;
/** Shorter secrets than this occur by chance in any text, so they are not looked for. */
export const SHORTEST = 4;

/** Where a secret occurs: from `start` up to `end`. */
export type Span = [start: number, end: number];

const WORD_CHARACTER = /[\p{L}\p{N}]/u;

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let index = start; index < start + SHORTEST; index++) hash = (hash * 31 + text.charCodeAt(index)) & 0x3fffffff;
  return hash;
}

function standsAlone(text: string, start: number, end: number): boolean {
  return !WORD_CHARACTER.test(text.charAt(start - 1)) && !WORD_CHARACTER.test(text.charAt(end));
}

/**
 * Makes a search for many strings at once. Its cost grows with the text and not with the number of strings:
 * at each position, only the lengths of the strings that begin alike are tried.
 * Spans come in order, and overlapping ones are joined so that no end of a secret is left showing.
 */
export function createMatcher(needles: Iterable<string>): (text: string) => Span[] {
  const known = new Set<string>();
  const lengthsByOpening = new Map<number, number[]>();
  for (const needle of needles) {
    if (needle.length < SHORTEST) continue;
    known.add(needle);
    const lengths = remember(lengthsByOpening, hashAt(needle, 0), () => []);
    if (!lengths.includes(needle.length)) lengths.push(needle.length);
  }
  for (const lengths of lengthsByOpening.values()) lengths.sort((a, b) => b - a);

  function occursAt(text: string, start: number, end: number): boolean {
    if (end > text.length) return false;
    const candidate = text.slice(start, end);
    return known.has(candidate) && (!SHORT_WORD.test(candidate) || standsAlone(text, start, end));
  }

  return (text) => {
    const spans: Span[] = [];
    if (known.size === 0) return spans;
    for (let start = 0; start + SHORTEST <= text.length; start++) {
      const length = lengthsByOpening.get(hashAt(text, start))?.find((size) => occursAt(text, start, start + size));
      if (length === undefined) continue;
      const last = spans.at(-1);
      if (last && start < last[1]) last[1] = Math.max(last[1], start + length);
      else spans.push([start, start + length]);
    }
    return spans;
  };
}

/** What wrapping puts into a text or takes out of it: white space, and the side of an error's box. */
const LAYOUT = /[\s│]/g;
/** Shorter secrets would be found across the words of any text. */
const SHORTEST_WRAPPED = 8;

/** Finds the strings whatever white space they gained or lost. */
export function createWrappedMatcher(needles: string[]): (text: string) => Span[] {
  const squeezed = needles.map((needle) => needle.replace(LAYOUT, ''));
  const find = createMatcher(squeezed.filter(({ length }) => length >= SHORTEST_WRAPPED));
  return (text) => {
    const spans = find(text.replace(LAYOUT, ''));
    if (spans.length === 0) return spans;
    const places = Array.from(text.replace(LAYOUT, ' ').matchAll(/[^ ]/g), ({ index }) => index);
    return spans.map(([start, end]) => [places[start] ?? 0, (places[end - 1] ?? text.length) + 1]);
  };
}

export function replaceSpans(text: string, spans: Span[], replacement: (found: string) => string): string {
  let result = '';
  let position = 0;
  for (const [start, end] of spans) {
    result += text.slice(position, start) + replacement(text.slice(start, end));
    position = end;
  }
  return result + text.slice(position);
}
