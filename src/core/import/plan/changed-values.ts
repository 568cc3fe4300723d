/** Compares an instance's old and planned values, leaf by leaf. */
import { own, pushTo, remember } from '../../base/collections';
import { equal, field, hasMark, isEmpty, isListOfObjects, isObject, type Json, type Value } from '../../base/json';
import { isWithin, outerPaths, overlaps } from '../../base/paths';
import { align } from '../../diff/members';
import type { BlockChange } from '../../model/change';
import type { InstanceValues } from '../values';

export interface ChangedLeaf {
  path: string;
  planned: 'changed' | 'unknown';
  /** The change is only between two spellings of "not set". */
  cosmetic: boolean;
  block?: BlockChange;
}

interface Leaf {
  known: Json[];
  unknown: number;
}

/** A wholly unknown attribute is listed only if it `mayBeArgument`. */
export function changedLeaves(values: InstanceValues, mayBeArgument: (name: string) => boolean): ChangedLeaf[] {
  const { before, after } = values;
  const unknown = isObject(values.unknown) ? values.unknown : null;
  const leaves: ChangedLeaf[] = [];
  const compare = (name: string, old: Value, planned: Value): void => {
    const marks = unknown?.[name];
    if (marks === true) {
      if (mayBeArgument(name)) leaves.push({ path: name, planned: 'unknown', cosmetic: false });
    } else if (old !== planned && (hasMark(marks) || !equal(old, planned))) {
      (holdsBlocks(old) || holdsBlocks(planned) ? compareAligned : compareInside)(name, values, leaves);
    }
  };
  for (const name in before) compare(name, before[name], own(after, name));
  for (const name in after) if (before?.[name] === undefined) compare(name, undefined, after[name]);
  return leaves;
}

/** Finds the leaves that overlap a path, without a search through all the keys of a large map. */
export function leafFinder(leaves: ChangedLeaf[]): (path: string) => ChangedLeaf[] {
  if (leaves.length < 16)
    return (path) => (leaves.length ? leaves.filter((leaf) => overlaps(leaf.path, path)) : leaves);
  const byPath = new Map(leaves.map((leaf) => [leaf.path, leaf]));
  const within = new Map<string, ChangedLeaf[]>();
  for (const leaf of leaves) for (const outer of [...outerPaths(leaf.path), leaf.path]) pushTo(within, outer, leaf);
  return (path) => [...outerPaths(path).flatMap((outer) => byPath.get(outer) ?? []), ...(within.get(path) ?? [])];
}

function holdsBlocks(value: Value): boolean {
  return isObject(value) ? Object.values(value).some(holdsBlocks) : isListOfObjects(value);
}

/** Blocks are matched as the diff matches them, so one that is added does not read as an edit of its neighbours. */
function compareAligned(name: string, values: InstanceValues, leaves: ChangedLeaf[]): void {
  const blocks = new Map<string, BlockChange['change']>();
  const { before, shared } = align(
    [field(values.before, name), field(values.after, name), field(values.unknown, name)],
    name,
    (path, change) => blocks.set(path, (blocks.get(path) ?? change) === change ? change : 'exchanged'),
  );
  // A provider that names an index has compared by position.
  const isPositional = values.replaceSteps?.some(
    (steps) => steps[0] === name && steps.some((step) => Number(step) > 0),
  );
  const start = leaves.length;
  compareInside(name, isPositional ? values : { ...values, before: { [name]: before } }, leaves);
  if (blocks.size === 0) return;

  const [old, planned, unknown] = shared.map((value) => ({ [name]: value }));
  const inShared: ChangedLeaf[] = [];
  compareInside(name, { ...values, before: old ?? null, after: planned ?? null, unknown }, inShared);
  const edited = new Set(inShared.flatMap(({ path, cosmetic }) => (cosmetic ? [] : path)));
  for (const leaf of leaves.slice(start)) {
    const [path, change] = [...blocks].findLast(([outer]) => isWithin(leaf.path, outer)) ?? [];
    if (path && change && !edited.has(leaf.path)) leaf.block = { change, depth: path.split('.').length };
  }
}

function compareInside(name: string, values: InstanceValues, leaves: ChangedLeaf[]): void {
  // The keys of a sensitive map are secrets too, so a path never goes inside one.
  const opaque = new Set<string>();
  for (const marks of [values.beforeSensitive, values.afterSensitive]) {
    if (marks === true) opaque.add(name);
    if (!hasMark(field(marks, name))) continue;
    for (const [path, leaf] of flatten(name, undefined, field(marks, name), opaque)) if (leaf.unknown) opaque.add(path);
  }
  const planned = flatten(name, field(values.after, name), field(values.unknown, name), opaque);
  for (const [path, leaf] of planned) if (leaf.unknown) opaque.add(path);
  const old = flatten(name, field(values.before, name), undefined, opaque);
  // Unknown members reorder a set, so then only membership can be compared.
  const ordered = !hasMark(field(values.unknown, name));

  for (const path of new Set([...old.keys(), ...planned.keys()])) {
    const was = old.get(path)?.known ?? [];
    const { known, unknown } = planned.get(path) ?? { known: [], unknown: 0 };
    if (!unknown && equal(was, known)) continue;
    const wasSet = spellings(was);
    const nowSet = spellings(known);
    const oldValues = new Set(wasSet);
    const hasNewValue = nowSet.some((value) => !oldValues.has(value));
    if (unknown) {
      leaves.push({ path, planned: hasNewValue ? 'changed' : 'unknown', cosmetic: false });
    } else if (ordered || hasNewValue || wasSet.length !== nowSet.length) {
      leaves.push({ path, planned: 'changed', cosmetic: !wasSet.length && !nowSet.length });
    }
  }
}

/** Of the values that are set. */
function spellings(values: Json[]): string[] {
  return values
    .filter((value) => !isEmpty(value))
    .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
}

function keysOf(value: Value): string[] {
  return isObject(value) ? Object.keys(value) : [];
}

function flatten(
  path: string,
  value: Value,
  marks: Value,
  opaque: Set<string>,
  into = new Map<string, Leaf>(),
): Map<string, Leaf> {
  const leaf = (): Leaf => remember(into, path, () => ({ known: [], unknown: 0 }));
  const isList = Array.isArray(value) || Array.isArray(marks);
  if (marks === true || (opaque.has(path) && !isList && hasMark(marks))) {
    leaf().unknown++;
  } else if (isList) {
    const items = Array.isArray(value) ? value : [];
    const itemMarks = Array.isArray(marks) ? marks : [];
    for (let index = 0; index < Math.max(items.length, itemMarks.length); index++) {
      flatten(path, items[index], itemMarks[index], opaque, into);
    }
  } else if (!opaque.has(path) && (isObject(value) || isObject(marks))) {
    for (const name of new Set([...keysOf(value), ...keysOf(marks)])) {
      flatten(`${path}.${name}`, field(value, name), field(marks, name), opaque, into);
    }
  } else if (value != null) {
    leaf().known.push(value);
  }
  return into;
}
