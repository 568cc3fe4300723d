/** Between values and plain data. */
import { once, own, remember } from '../base/collections';
import { field, isObject, type Json, type Value as MaybeJson } from '../base/json';
import { elementsOf, lengthOf } from './parts';
import type { Trail } from './trail';
import {
  DEEPEST_VALUE,
  digest,
  isCompound,
  listOf,
  mappingOf,
  unknownOf,
  valueOf,
  type Unknown,
  type Value,
} from './value';
import type { Work } from './work';

/** Characters that cost as much as one element. */
export const CHARACTERS_PER_STEP = 16;

/** Undefined if any part is unknown, or if there is too much of it. */
export function plainOf(value: Value, work: Work, depth = 0): MaybeJson {
  const { data } = value;
  if (typeof data === 'string') return work.affords(data.length / CHARACTERS_PER_STEP) ? data : undefined;
  if (!isCompound(data)) return data;
  if (data.kind === 'unknown' || depth > DEEPEST_VALUE || !work.affords(1 + (lengthOf(value) ?? 0))) return undefined;
  const items: Json[] = [];
  for (const element of elementsOf(valueOf(data)) ?? []) {
    const item = plainOf(element, work, depth + 1);
    if (item === undefined) return undefined;
    items.push(item);
  }
  return data.kind === 'list' ? items : Object.fromEntries(data.keys().map((key, index) => [key, items[index]]));
}

export function fromPlain(json: MaybeJson, depth = 0): Value {
  if (typeof json !== 'object' || json === null) return valueOf(json ?? null);
  if (depth > DEEPEST_VALUE) return unknownOf('too deep', null, null);
  if (Array.isArray(json)) return listOf(json.map((item) => fromPlain(item, depth + 1)));
  return mappingOf(new Map(Object.entries(json).map(([key, item]) => [key, fromPlain(item, depth + 1)])));
}

/** Something that values can come from, such as a resource instance. */
export interface Source {
  /** What its trails call it. */
  object: number;
  /** Tells it from others in a fingerprint. */
  name: string;
}

/** Each part has the source and its own path as its trail. `unknown` mirrors `known`, with `true` where it is unknown. */
export function sourcedValue(
  source: Source,
  known: MaybeJson,
  unknown: MaybeJson,
  path: readonly string[] = [],
): Value {
  const trail: Trail = { kind: 'source', object: source.object, path };
  const reads = (): Trail => trail;
  const inner = (key?: string): readonly string[] =>
    key === undefined ? path : [...path, key].slice(0, DEEPEST_VALUE);
  if (unknown === true) {
    const part = (key?: string): Value => unsure(sourcedValue(source, undefined, true, inner(key)));
    return unknownOf(digest(source.name, path), trail, trail, { isSure: true, part });
  }
  const fingerprint = once(() => digest(source.name, [JSON.stringify([known, unknown])]));
  if (Array.isArray(known)) {
    const marks = Array.isArray(unknown) ? unknown : [];
    const items = known.map((item, index) => sourcedValue(source, item, marks[index], path));
    return valueOf({ kind: 'list', items, depth: 1, reads, shape: trail, fingerprint });
  }
  if (!isObject(known)) return valueOf(known ?? null, trail);

  const parts = new Map<string, Value>();
  const get = (key: string, isWritten?: boolean): Value | undefined => {
    const isListed = own(known, key) !== undefined || field(unknown, key) === true;
    if (!isListed && path.length) return undefined;
    // An object has every attribute of its type, whether or not the host lists it.
    const isNamed = isWritten || !path.length;
    return remember(parts, `${isNamed} ${key}`, () => {
      const part = sourcedValue(
        source,
        own(known, key),
        !isListed || field(unknown, key),
        inner(isNamed ? key : undefined),
      );
      return isListed ? part : unsure(part);
    });
  };
  const keys = once(() => {
    const unknownKeys = Object.keys(isObject(unknown) ? unknown : {}).filter((key) => field(unknown, key) === true);
    return Object.keys({ ...known, ...Object.fromEntries(unknownKeys.map((key) => [key, null])) }).sort();
  });
  return valueOf({ kind: 'map', keys, get, depth: 1, reads, shape: path.length ? trail : null, fingerprint });
}

function unsure(value: Value): Value {
  return { ...value, data: { ...(value.data as Unknown), isSure: false } };
}
