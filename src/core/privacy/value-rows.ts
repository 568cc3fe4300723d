import { unique } from '../base/collections';
import { hasMark, isObject, type Value } from '../base/json';
import { overlaps } from '../base/paths';
import type { InstanceValues } from '../import/values';
import type { ValueRow } from './details';
import { childOf } from '../base/marks';
import { HIDDEN, type Mask } from './masker';

/** One place in an object, in each of its versions and mirrors. */
interface Place {
  path: string;
  /** As in `replacePaths`: dotted, without indexes. */
  plainPath: string;
  before: Value;
  after: Value;
  applied: Value;
  unknown: Value;
  beforeMarks: Value;
  afterMarks: Value;
}

const IDENTIFIER = /^[A-Za-z_][\w-]*$/;

function keysOf(value: Value): (string | number)[] {
  if (Array.isArray(value)) return value.map((_, index) => index);
  return isObject(value) ? Object.keys(value) : [];
}

function isScalar(value: Value): boolean {
  return value != null && typeof value !== 'object';
}

/** The keys to descend into. None for a marked collection, because its keys and its size are secret too. */
function childKeys(place: Place): (string | number)[] {
  const { before, after, applied, unknown } = place;
  if (place.beforeMarks === true || place.afterMarks === true) return [];
  if ([before, after, applied].some(isScalar)) return [];
  const keys = unique([before, after, unknown, unknown === true ? applied : null].flatMap(keysOf));
  return keys.sort((a, b) => (a < b ? -1 : a > b ? 1 : 0));
}

function childPlace(parent: Place, key: string | number, mask: Mask): Place {
  let { path, plainPath } = parent;
  if (typeof key === 'number') path += `[${key}]`;
  else {
    // A name that providers could have chosen stays: hiding `password` would tell what the password is.
    const shown = path === '' || /^[a-z_]+$/.test(key) ? key : mask(key);
    path += IDENTIFIER.test(shown) ? `${path && '.'}${shown}` : `[${JSON.stringify(shown)}]`;
    plainPath += `${plainPath && '.'}${key}`;
  }
  return {
    path,
    plainPath,
    before: childOf(parent.before, key),
    after: childOf(parent.after, key),
    applied: childOf(parent.applied, key),
    unknown: parent.unknown === true || childOf(parent.unknown, key),
    beforeMarks: childOf(parent.beforeMarks, key),
    afterMarks: childOf(parent.afterMarks, key),
  };
}

function written(value: Value): string | null {
  return value == null ? null : JSON.stringify(value);
}

function hidden(value: Value, marked: boolean, mask: Mask): string | null {
  if (value == null) return null;
  if (marked) return HIDDEN;
  if (typeof value !== 'string') return typeof value === 'boolean' ? String(value) : mask(JSON.stringify(value));
  const masked = mask(value);
  return masked === HIDDEN ? HIDDEN : JSON.stringify(masked);
}

function rowOf(place: Place, replacePaths: string[], mask: Mask, reveal: boolean): ValueRow {
  const unknown = place.unknown === true;
  // A value that is marked on one side only is hidden on both: it may be the same, or nearly.
  const marked = hasMark(place.beforeMarks) || hasMark(place.afterMarks);
  const versions = [place.before, place.after, unknown ? place.applied : undefined];
  const clear = versions.map(written);
  const masked = versions.map((value) => hidden(value, marked, mask));
  const [before = null, after = null, applied = null] = reveal ? clear : masked;
  const changed = unknown || clear[0] !== clear[1];
  return {
    path: place.path,
    before,
    after,
    unknown,
    sensitive: marked || masked.some((text, index) => text !== clear[index]),
    changed,
    forces: changed && replacePaths.some((path) => overlaps(path, place.plainPath)),
    ...(applied === null ? {} : { applied }),
  };
}

/** An object's values as a flat table, in order of path. Places that are null throughout are left out. */
export function valueRows(values: InstanceValues, mask: Mask, reveal: boolean): ValueRow[] {
  const rows: ValueRow[] = [];
  const pending: Place[] = [
    {
      path: '',
      plainPath: '',
      before: values.before,
      after: values.after,
      applied: values.applied,
      unknown: values.unknown,
      beforeMarks: values.beforeSensitive,
      afterMarks: values.afterSensitive,
    },
  ];
  for (let place = pending.pop(); place; place = pending.pop()) {
    const keys = childKeys(place);
    for (const key of keys.reverse()) pending.push(childPlace(place, key, reveal ? (text) => text : mask));
    const isEmpty = place.before == null && place.after == null && place.unknown !== true;
    const isBareRoot = place.path === '' && place.beforeMarks !== true && place.afterMarks !== true;
    if (keys.length > 0 || isEmpty || isBareRoot) continue;
    rows.push(rowOf({ ...place, path: place.path || '(all)' }, values.replacePaths ?? [], mask, reveal));
  }
  return rows;
}
