import { parseKey } from '../base/address';
import type { Reference, Selector } from './configuration';

const PARTS = /\.?([^.[\]"\s]+)|(\[(?:\d+|"(?:[^"\\]|\\.)*")\])/gsy;
const NOT_REFERENCES = new Set(['count', 'path', 'self', 'terraform', 'tofu']);

/** Reads one entry of a plan's `references` or `depends_on`. */
export function parseReference(text: string): Reference | null {
  const names: string[] = [];
  const selectors: Selector[] = [];
  for (const [, name, key] of text.matchAll(PARTS)) {
    if (name !== undefined) names.push(name);
    else if (key !== undefined) selectors[names.length] ??= { literal: parseKey(key) };
  }
  const [first, second] = names;
  if (first === undefined || second === undefined || NOT_REFERENCES.has(first)) return null;

  const reference = (kind: Reference['kind'], name: string, used: number): Reference => ({
    kind,
    name,
    selector: selectors[used],
    path: names.slice(used),
  });
  switch (first) {
    case 'each':
      return second === 'value' ? reference('each', '', 2) : null;
    case 'local':
    case 'module':
      return reference(first, second, 2);
    case 'var':
      return reference('variable', second, 2);
    case 'data':
    case 'ephemeral':
      return names.length < 3 ? null : reference('resource', names.slice(0, 3).join('.'), 3);
    default:
      return reference('resource', `${first}.${second}`, 2);
  }
}

/**
 * Reads an expression's `references`, where each real reference is followed by its own prefixes, once.
 * A block listed beside `count.index` or `each.key` is taken as read at the reader's own key.
 */
export function parseReferenceList(entries: readonly string[], hasPrefixes: boolean): Reference[] {
  const besideOwnKey = entries.includes('count.index') || entries.includes('each.key');
  const references: Reference[] = [];
  let longer = '';
  for (const entry of entries) {
    const isPrefix = hasPrefixes && isPrefixOf(entry, longer);
    longer = isPrefix && isModuleInstance(entry) ? '' : entry;
    const reference = isPrefix ? null : parseReference(entry);
    if (!reference) continue;
    if (besideOwnKey && !reference.selector && !reference.path.length) reference.selector = 'own';
    references.push(reference);
  }
  return references;
}

function isPrefixOf(entry: string, longer: string): boolean {
  return longer.startsWith(entry) && (longer[entry.length] === '.' || longer[entry.length] === '[');
}

/** The prefixes of `module.m[0].out` stop at `module.m[0]`, so a `module.m` after them is a reference of its own. */
function isModuleInstance(entry: string): boolean {
  return entry.startsWith('module.') && parseReference(entry)?.path.length === 0;
}
