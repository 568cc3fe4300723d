import { isDeepStrictEqual } from 'node:util';
import { overlaps } from '../../src/core/base/paths';
import type { TypeFacts } from './catalog-file';
import type { ResourceChange } from './plan-files';

export type Agreement = 'agrees' | 'undecided' | 'disagrees' | 'type not in the catalog';

/** One thing that a plan shows about an argument, set against the catalog. */
export interface Comparison {
  type: string;
  path: string;
  planSays: 'forces' | 'spares';
  agreement: Agreement;
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function compareReplacePath(path: string, facts: TypeFacts | undefined): Agreement {
  if (!facts) return 'type not in the catalog';
  // A plan's path may go on into a map's key, and it stops at a set although the cause is inside.
  const matches = (listed: string): boolean => overlaps(path, listed);
  if (facts.forcesReplacement.includes(path)) return 'agrees';
  if (facts.undecided?.includes(path)) return 'undecided';
  if (facts.forcesReplacement.some(matches)) return 'agrees';
  return facts.undecided?.some(matches) ? 'undecided' : 'disagrees';
}

function compareUpdatedPath(path: string, facts: TypeFacts | undefined): Agreement {
  if (!facts) return 'type not in the catalog';
  if (facts.forcesReplacement.includes(path)) return 'disagrees';
  return facts.undecided?.includes(path) ? 'undecided' : 'agrees';
}

/** The paths whose value an update changes or makes unknown, at any depth of blocks. */
function updatedPaths(before: unknown, after: unknown, unknown: unknown, path = ''): string[] {
  const holdsObjects = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(isRecord);
  const unknownAt = (key: string | number): unknown => (isRecord(unknown) ? unknown[key] : undefined);
  if (unknown === true) return [path];
  if (holdsObjects(before) && holdsObjects(after) && before.length === after.length) {
    return before.flatMap((element, index) => updatedObject(element, after[index], unknownAt(index), `${path}.`));
  }
  return isDeepStrictEqual(before ?? null, after ?? null) ? [] : [path];
}

function updatedObject(before: unknown, after: unknown, unknown: unknown, prefix: string): string[] {
  if (!isRecord(before) || !isRecord(after)) return [];
  return Object.keys(before).flatMap((name) =>
    updatedPaths(before[name], after[name], isRecord(unknown) ? unknown[name] : undefined, prefix + name),
  );
}

/** Both directions: what a replacement blames must force, and what an update in place changes must not. */
export function compareChange({ type, mode, change }: ResourceChange, facts: TypeFacts | undefined): Comparison[] {
  if (mode === 'data') return [];
  if (change.actions.includes('update')) {
    const paths = new Set(updatedObject(change.before, change.after, change.after_unknown, ''));
    return [...paths].map((path) => ({ type, path, planSays: 'spares', agreement: compareUpdatedPath(path, facts) }));
  }
  return (change.replace_paths ?? []).map((steps) => {
    const path = steps.filter((step) => typeof step === 'string').join('.');
    return { type, path, planSays: 'forces', agreement: compareReplacePath(path, facts) };
  });
}
