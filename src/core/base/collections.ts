/** Indexes with an id that the model or a run handed out, so a miss is a bug. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item at index ${index}`);
  return item;
}

export function pushTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) pushTo(groups, keyOf(value), value);
  return groups;
}

interface Cache<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The cached value, made on first use. */
export function remember<K, V>(cache: Cache<K, V>, key: K, make: (key: K) => V): V {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = make(key)));
  return value;
}

export type PairCache<A, B, V> = Map<A, Map<B, V>>;

/** As `remember`, under two keys. Each first key costs a map, so it should be the one that varies less. */
export function rememberPair<A, B, V>(cache: PairCache<A, B, V>, first: A, second: B, make: () => V): V {
  let inner = cache.get(first);
  if (!inner) cache.set(first, (inner = new Map()));
  return remember(inner, second, make);
}

/** Wraps an index over an object that does not change, so that it is built once and only if needed. */
export function perObject<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => remember(cache, key, make);
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** Reads a key that comes from a user's file, where `constructor` is as good a name as any. */
export function own<V>(record: Readonly<Record<string, V>> | null | undefined, key: string): V | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The reading side of a `Map`. */
export interface Table<K, V> {
  get(key: K): V | undefined;
  keys(): Iterable<K>;
}

/** `over` laid on `under`, with neither copied. */
export function overlay<K, V>(under: Table<K, V>, over: Table<K, V>): Table<K, V> {
  return { get: (key) => over.get(key) ?? under.get(key), keys: () => new Set([...under.keys(), ...over.keys()]) };
}

export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Adds the item, and says whether it was new. */
export function isFirstVisit<T>(visited: Set<T>, item: T): boolean {
  return visited.size < visited.add(item).size;
}
