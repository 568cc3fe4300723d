/** Values and paths, written as in HCL. */
import { isObject, type Value } from '../base/json';
import { isUnquoted } from '../base/long-numbers';

/** What stands in the place of a secret. */
export const HIDDEN = '(sensitive)';

/** Hides every secret in a text. */
export type Mask = (text: string) => string;

const IDENTIFIER = /^[A-Za-z_][\w-]*$/;

export function literalOf(value: Value, mask: Mask, unquoted = false): string {
  if (value == null || typeof value === 'boolean') return String(value ?? null);
  if (Array.isArray(value))
    return `[${value.map((item, index) => literalOf(item, mask, isUnquoted(value, index))).join(', ')}]`;
  if (isObject(value)) {
    const entries = Object.keys(value).map((key) => {
      const name = shownKey(key, mask);
      return `${IDENTIFIER.test(name) ? name : JSON.stringify(name)} = ${literalOf(value[key], mask, isUnquoted(value, key))}`;
    });
    return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
  }
  const masked = mask(String(value));
  return masked === HIDDEN || unquoted || typeof value === 'number' ? masked : JSON.stringify(masked);
}

/** A name that providers could have chosen stays: hiding `password` would tell what the password is. */
export function shownKey(key: string, mask: Mask): string {
  return /^[a-z_]+$/.test(key) ? key : mask(key);
}

export function pathTo(parent: string, key: string): string {
  return parent + (IDENTIFIER.test(key) ? `${parent && '.'}${key}` : `[${JSON.stringify(key)}]`);
}

/** The paths of the list members that a path leads into, the outermost first. */
export function membersAround(path: string): string[] {
  return Array.from(path.matchAll(/\["(?:[^"\\]|\\.)*"\]|(\[\d+\])(?=\.|\[")/g)).flatMap(
    ({ 1: index, index: start }) => (index ? path.slice(0, start + index.length) : []),
  );
}

/** The text of a string's literal. */
export function textOf(literal: string | null): string | null {
  if (!literal?.startsWith('"')) return null;
  try {
    return String(JSON.parse(literal));
  } catch {
    return null;
  }
}
