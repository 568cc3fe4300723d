import { parseKey } from '../base/address';
import type { Reference, Selector } from './configuration';

const PARTS = /\.?([^.[\]"\s]+)|(\[(?:\d+|"(?:[^"\\]|\\.)*")\])/gsy;
const NOT_REFERENCES = new Set(['count', 'path', 'self', 'terraform', 'tofu']);
const NAMED_KINDS = new Map<string, Reference['kind']>([
  ['var', 'variable'],
  ['local', 'local'],
  ['module', 'module'],
]);

/** Reads one entry of a plan's `references` or `depends_on`. */
export function parseReference(text: string): Reference | null {
  const names: string[] = [];
  const selectors: Selector[] = [];
  for (const [, name, key] of text.matchAll(PARTS)) {
    if (name !== undefined) names.push(name);
    else if (key !== undefined) selectors[names.length] ??= { literal: parseKey(key) };
  }
  const [named, used] = names[0] === 'each' && names[1] !== 'value' ? [null, 0] : referenceNamedBy(names);
  return named && { ...named, selector: selectors[used], path: names.slice(used) };
}

/** What the leading names of a traversal refer to, and how many of them that takes. */
export function referenceNamedBy([first = '', second, third]: (string | undefined)[]): [Reference | null, number] {
  if (!second || NOT_REFERENCES.has(first)) return [null, 1];
  if (first === 'each') return [{ kind: 'each', name: '', path: [] }, 2];
  const kind = NAMED_KINDS.get(first);
  if (kind) return [{ kind, name: second, path: [] }, 2];
  if (first !== 'data' && first !== 'ephemeral') return [{ kind: 'resource', name: `${first}.${second}`, path: [] }, 2];
  return third ? [{ kind: 'resource', name: `${first}.${second}.${third}`, path: [] }, 3] : [null, 1];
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
