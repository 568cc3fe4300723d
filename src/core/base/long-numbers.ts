/** A number that a double cannot hold is kept as the string of its digits, so that it compares and masks as any value. */
import { isSafeNumber, parse } from 'lossless-json';
import { remember } from './collections';
import type { Json, Value } from './json';

const unquoted = new WeakMap<object, Set<string>>();

/** Notes that a string was written without quotes. */
export function markUnquoted(holder: object, key: string | number): void {
  remember(unquoted, holder, () => new Set()).add(String(key));
}

export function isUnquoted(holder: Value, key: string | number): boolean {
  return typeof holder === 'object' && holder !== null && !!unquoted.get(holder)?.has(String(key));
}

class Digits {
  constructor(readonly text: string) {}
}

/** Much slower than `JSON.parse`. Undefined for text that is not JSON, repeats a key, or has one that would be lost. */
export function parseExactly(text: string): Value {
  if (text.includes('"__proto__"')) return undefined;
  function revive(this: object, key: string, value: unknown): unknown {
    if (!(value instanceof Digits)) return value;
    markUnquoted(this, key);
    return value.text;
  }
  try {
    return parse(text, revive, (digits) => (isSafeNumber(digits) ? Number(digits) : new Digits(digits))) as Json;
  } catch {
    return undefined;
  }
}
