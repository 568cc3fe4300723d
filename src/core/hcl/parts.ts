/** Taking values apart, as far as they and the keys are known. */
import { at, once, perObject, remember } from '../base/collections';
import { allOf, bearing, both } from './trail';
import {
  DEEPEST_VALUE,
  depending,
  depthAround,
  digest,
  Failure,
  fingerprintOf,
  isCompound,
  listIn,
  mappingIn,
  readsOf,
  shapeOf,
  symbol,
  unknownIn,
  unknownOf,
  valueOf,
  within,
  type List,
  type Mapping,
  type Value,
} from './value';

/** Following each of more candidates than this costs more than it tells. */
const MOST_CANDIDATES = 20_000;

/** The result, or the failure. */
export function attempt(compute: () => Value): Value | Failure {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

export function succeeded(results: readonly (Value | Failure)[]): Value[] {
  return results.filter((result): result is Value => !(result instanceof Failure));
}

/** One of these, and it is not known which. With `isFirstRead`, the others only stand in if the first will not do. */
export function oneOf(candidates: readonly Value[], isFirstRead = false): Value {
  const isSettled = (index: number): boolean => index === 0 && (isFirstRead || candidates.length === 1);
  const doubted = candidates.map((one, index): Value => {
    if (isSettled(index)) return one;
    return valueOf(null, bearing('guessed', readsOf(one)));
  });
  const reads = allOf(doubted.map(readsOf));
  const fingerprint = digest('one of', candidates.map(fingerprintOf));
  const depth = depthAround(candidates);
  if (depth > DEEPEST_VALUE || candidates.length > MOST_CANDIDATES)
    return unknownOf(fingerprint, reads, bearing('guessed', reads));
  const parts = new Map<string | undefined, Value>();
  const partOf = (one: Value, key?: string): Value | Failure =>
    attempt(() => (key === undefined ? anyElementOf(one) : pick(one, valueOf(key), true)));
  const shape = allOf(
    candidates.map((one, index) => (isSettled(index) ? shapeOf(one) : bearing('guessed', shapeOf(one)))),
  );
  return unknownOf(fingerprint, reads, shape, {
    depth,
    part: (key) => remember(parts, key, () => oneOf(succeeded(candidates.map((one) => partOf(one, key))), isFirstRead)),
  });
}

/** A collection that cannot be worked out, but whose elements are among these. */
export function someOf(name: string, inputs: readonly Value[], elements: () => Value[]): Value {
  const depth = depthAround(inputs) + 1;
  if (depth > DEEPEST_VALUE) return symbol(name, inputs);
  const shape = allOf(inputs.map(shapeOf));
  return symbol(name, inputs, { depth, shape, part: once(() => oneOf(elements())) });
}

function ownElements(data: List | Mapping): readonly Value[] {
  return data.kind === 'list' ? data.items : data.keys().flatMap((key) => data.get(key) ?? []);
}

const anyOwnElement = perObject((data: List | Mapping): Value => oneOf(ownElements(data)));

export function anyElementOf(whole: Value): Value {
  const { data } = whole;
  if (!isCompound(data)) throw new Failure('is no collection', whole.trail);
  return within(whole, data.kind === 'unknown' ? data.part() : anyOwnElement(data));
}

/** `whole[key]`. */
export function pick(whole: Value, key: Value, isWritten = false): Value {
  const { data } = whole;
  const missing = (what: string): Failure => new Failure(what, both(shapeOf(whole), readsOf(key)));
  if (!isCompound(data)) throw missing(`${data === null ? 'null' : `a ${typeof data}`} has no parts`);
  if (key.data === null || (isCompound(key.data) && !unknownIn(key)))
    throw missing('a key must be a string or a number');

  let part: Value | undefined;
  if (data.kind === 'unknown' && isWritten && typeof key.data === 'string') part = within(whole, data.part(key.data));
  else if (data.kind === 'unknown' || unknownIn(key) || (data.kind === 'list' && data.isShuffled))
    part = named(anyElementOf(whole), key);
  else {
    const own = data.kind === 'map' ? data.get(String(key.data), isWritten) : itemOf(data, key);
    part = own && within(whole, own);
  }
  if (!part) throw missing(isWritten ? `there is no ${String(key.data)}` : 'there is no such element');
  return depending(part, 'selects', readsOf(key));
}

function itemOf({ items, isSet }: List, { data }: Value): Value | undefined {
  return isSet || data === '' || typeof data === 'boolean' ? undefined : items[Number(data)];
}

/** Another key picks another element, so the key is part of what the unknown is. */
function named(element: Value, key: Value): Value {
  const data = unknownIn(element);
  if (!data) return element;
  const fingerprint = digest('at', [data.fingerprint(), fingerprintOf(key)]);
  const part = (inner?: string): Value => named(data.part(inner), key);
  const depth = data.depth + 1;
  if (depth > DEEPEST_VALUE) return symbol('at', [element, key]);
  return { ...element, data: { ...data, depth, isSure: false, fingerprint: () => fingerprint, part } };
}

/** Undefined for what is no known collection. */
export function elementsOf(whole: Value): Value[] | undefined {
  const data = listIn(whole) ?? mappingIn(whole);
  return data && ownElements(data).map((element) => within(whole, element));
}

export function lengthOf(whole: Value): number | undefined {
  return listIn(whole)?.items.length ?? mappingIn(whole)?.keys().length;
}

/** The keys and the elements of a known collection, as `for` sees them. */
export function entriesOf(whole: Value): [Value, Value][] {
  const elements = elementsOf(whole) ?? [];
  const keys = mappingIn(whole)?.keys();
  const list = listIn(whole);
  const shape = shapeOf(whole);
  return elements.map((element, index) => {
    if (keys) return [valueOf(at(keys, index), shape), element];
    if (list?.isSet) return [element, element];
    // A resource's list may really be a set, whose keys are its elements.
    return [list?.isShuffled || list?.shape ? symbol(`key ${index}`, [element]) : valueOf(index), element];
  });
}

/** One entry that stands for all, where they are not known or too many. */
export function anyEntryOf(whole: Value): [Value, Value] {
  const reads = bearing('guessed', mappingIn(whole) ? shapeOf(whole) : readsOf(whole));
  return [unknownOf(digest('key', [fingerprintOf(whole)]), reads, reads), anyElementOf(whole)];
}
