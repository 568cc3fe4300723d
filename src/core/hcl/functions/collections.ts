/** Functions that pass on parts of their arguments, so that each part keeps its own trail. They give up with undefined. */
import { at } from '../../base/collections';
import { anyElementOf, attempt, elementsOf, entriesOf, lengthOf, oneOf, pick } from '../parts';
import { allOf, both, type Trail } from '../trail';
import { convertPrimitive, setOf } from '../types';
import {
  DEEPEST_VALUE,
  depending,
  digest,
  Failure,
  fingerprintOf,
  isCompound,
  listIn,
  listOf,
  mappingIn,
  mappingOf,
  NULL,
  readsOf,
  shapeOf,
  through,
  unknownIn,
  unknownOf,
  valueOf,
  within,
  type Value,
} from '../value';
import type { Work } from '../work';
import { isAscii } from './scalars';

export type Structural = (args: [Value, ...Value[]], work: Work) => Value | undefined;

function itemsOf(list: Value, work: Work): Value[] | undefined {
  if (list.data === null) throw new Failure('a list must not be null', list.trail);
  return listIn(list) && work.affords(lengthOf(list) ?? 0) ? elementsOf(list) : undefined;
}

function itemsOfAll(lists: Value[], work: Work): Value[][] | undefined {
  const all = lists.map((list) => itemsOf(list, work));
  return all.every((items) => items !== undefined) ? all : undefined;
}

function wholeNumberOf(value: Value | undefined): number | undefined {
  const number = !value || isCompound(value.data) ? undefined : convertPrimitive(value.data, 'number');
  return typeof number === 'number' && Number.isInteger(number) ? number : undefined;
}

/** Which parts the result has depends on the arguments' lengths and keys. */
function shapedBy(args: Value[], result: Value): Value {
  return depending(result, 'selects', allOf(args.map(shapeOf)));
}

/** It looks at every item, and the engine gives up if one is unknown. */
function sifting(sift: (items: Value[]) => Value[] | undefined): Structural {
  return ([list], work) => {
    const items = itemsOf(list, work);
    const kept = items && !items.some(unknownIn) ? sift(items) : undefined;
    return kept && shapedBy([list], depending(listOf(kept), 'obscures', readsOf(list)));
  };
}

/** The first that `isSet`. One that is unknown may not be. */
function firstSet(args: Value[], isSet: (value: Value) => boolean): Value {
  const candidates = args.filter((one) => unknownIn(one) || isSet(one));
  const [first] = candidates;
  const passed = allOf(args.slice(0, first && args.indexOf(first)).map(shapeOf));
  if (!first) throw new Failure('all of the arguments are empty', passed);
  const known = candidates.findIndex((one) => !unknownIn(one));
  const chosen = known === 0 ? first : oneOf(known < 0 ? candidates : candidates.slice(0, known + 1), true);
  return depending(chosen, 'selects', passed);
}

function flatten([list]: [Value, ...Value[]], work: Work): Value | undefined {
  const flat: Value[] = [];
  const shapes: (Trail | null)[] = [];
  const add = (inner: Value, depth: number): boolean => {
    shapes.push(shapeOf(inner));
    const items = depth > DEEPEST_VALUE ? undefined : itemsOf(inner, work);
    return !!items?.every((item) => (listIn(item) ? add(item, depth + 1) : !unknownIn(item) && flat.push(item)));
  };
  return add(list, 0) ? depending(listOf(flat), 'selects', allOf(shapes)) : undefined;
}

function merge(maps: Value[], work: Work): Value | undefined {
  const given = maps.filter(({ data }) => data !== null);
  if (!given.every((map) => mappingIn(map) && work.affords(lengthOf(map) ?? 0))) return undefined;
  return shapedBy(maps, mappingOf(new Map(given.flatMap(entriesOf).map(([key, item]) => [String(key.data), item]))));
}

function lookup([map, key = NULL, fallback]: [Value, ...Value[]]): Value {
  if (!mappingIn(map) && !unknownIn(map)) throw new Failure('lookup needs a map', shapeOf(map));
  const found = attempt(() => pick(map, key));
  if (found instanceof Failure) {
    if (!fallback || key.data === null) throw found;
    return depending(fallback, 'selects', found.trail);
  }
  return fallback && (unknownIn(map) || unknownIn(key)) ? oneOf([found, fallback], true) : found;
}

function element([list, index = NULL]: [Value, ...Value[]]): Value | undefined {
  const [data, place] = [listIn(list), wholeNumberOf(index)];
  if (list.data === null || data?.items.length === 0 || data?.isSet)
    throw new Failure('element needs a list with items', shapeOf(list));
  if (!data || place === undefined || data.isShuffled)
    return isCompound(list.data) ? pick(list, unknownIn(index) ? index : valueOf(0)) : undefined;
  const item = data.items.at(place % data.items.length) ?? NULL;
  return depending(within(list, item), 'selects', readsOf(index));
}

function length([value]: [Value, ...Value[]]): Value | undefined {
  if (value.data === null) throw new Failure('null has no length', value.trail);
  // Items that are unknown may turn out equal.
  const isOpenSet = listIn(value)?.isSet && (lengthOf(value) ?? 0) > 1;
  if (isOpenSet && listIn(value)?.isShuffled && listIn(value)?.items.some(unknownIn)) return undefined;
  if (unknownIn(value)) return unknownOf(digest('length', [fingerprintOf(value)]), shapeOf(value), shapeOf(value));
  const count = typeof value.data === 'string' && isAscii(value.data) ? value.data.length : lengthOf(value);
  return count === undefined
    ? undefined
    : depending(valueOf(count, shapeOf(value)), 'obscures', isOpenSet ? readsOf(value) : null);
}

function zipmap(lists: Value[], work: Work): Value | undefined {
  const [keys, values] = itemsOfAll(lists, work) ?? [];
  if (!keys || keys.length !== values?.length || keys.some(({ data }) => typeof data !== 'string')) return undefined;
  const zipped = mappingOf(new Map(keys.map((key, index) => [String(key.data), at(values, index)])));
  return depending(zipped, 'selects', both(readsOf(at(lists, 0)), shapeOf(at(lists, 1))));
}

function setproduct(lists: Value[], work: Work): Value | undefined {
  const all = itemsOfAll(lists, work);
  if (!all || !work.affords(all.reduce((size, items) => size * (items.length || 1), all.length ** 2))) return undefined;
  const rows = all.reduce<Value[][]>((made, items) => made.flatMap((row) => items.map((item) => [...row, item])), [[]]);
  const tuples = rows.map((row) => listOf(row));
  return shapedBy(lists, lists.some((list) => listIn(list)?.isSet) ? setOf(tuples) : listOf(tuples));
}

function joining(make: (items: Value[]) => Value): Structural {
  return (lists, work) => {
    const all = itemsOfAll(lists, work);
    return all && shapedBy(lists, make(all.flat()));
  };
}

function fromMapping(side: 0 | 1): Structural {
  return ([map], work) => {
    if (map.data === null) throw new Failure('a map must not be null', map.trail);
    if (!mappingIn(map) || !work.affords(lengthOf(map) ?? 0)) return undefined;
    return shapedBy([map], listOf(entriesOf(map).map((entry) => entry[side])));
  };
}

/** Stands in a value's route for the function that marks it. */
export const SENSITIVE_CALL = 'sensitive()';

const passOn: Structural = ([value]) => value;
const orNull =
  (convert: Structural): Structural =>
  (args, work) =>
    args[0].data === null ? args[0] : convert(args, work);

/** Where they give up, the result's elements are still among those of the arguments. */
export const KEEP_ELEMENTS = new Set([
  'concat',
  'merge',
  'values',
  'tolist',
  'toset',
  'setunion',
  'compact',
  'distinct',
  'sort',
  'reverse',
]);

export const STRUCTURALS: Record<string, Structural> = {
  sensitive: ([value]) => through(SENSITIVE_CALL, value),
  nonsensitive: passOn,
  tomap: passOn,
  tolist: orNull(joining((items) => listOf(items))),
  toset: orNull(joining(setOf)),
  setunion: joining(setOf),
  concat: joining((items) => listOf(items)),
  reverse: joining((items) => listOf(items.toReversed())),
  keys: fromMapping(0),
  values: fromMapping(1),
  coalesce: (args) => firstSet(args, ({ data }) => data !== null && data !== ''),
  coalescelist: (args) => firstSet(args, (list) => !!lengthOf(list)),
  compact: sifting((items) => items.filter(({ data }) => data !== null && data !== '')),
  distinct: sifting((items) => [...new Map(items.map((item) => [fingerprintOf(item), item])).values()]),
  sort: sifting((items) =>
    items.every(({ data }) => typeof data === 'string')
      ? items.toSorted((a, b) => (a.data! < b.data! ? -1 : 1))
      : undefined,
  ),
  one([list]) {
    if (unknownIn(list)) return anyElementOf(list);
    const items = listIn(list)?.items;
    if (!items || items.length > 1) throw new Failure('one needs a list of at most one item', shapeOf(list));
    return items[0] ? within(list, items[0]) : valueOf(null, shapeOf(list));
  },
  slice([list, ...bounds], work) {
    const [items, [start, end]] = [itemsOf(list, work), bounds.map(wholeNumberOf)];
    if (!items || start === undefined || end === undefined) return undefined;
    if (start < 0 || end < start || end > items.length) throw new Failure('slice is out of range', shapeOf(list));
    return shapedBy([list, ...bounds], listOf(items.slice(start, end)));
  },
  element,
  flatten,
  length,
  lookup,
  merge,
  setproduct,
  zipmap,
};
