/** Values that may be partly unknown, and that carry where each part came from. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { once } from '../base/collections';
import type { Primitive } from './syntax';
import { allOf, bearing, both, joinRoutes, via, type Bearing, type Trail } from './trail';

export interface Value {
  data: Primitive | List | Mapping | Unknown;
  /** What the value, and so each part of it, depends on. */
  trail: Trail | null;
  /** The locals, variables and outputs that its parts have come through. */
  route: readonly string[];
}

interface Compound {
  depth: number;
  /** What it is made from, for a reader of the whole. */
  reads: () => Trail | null;
  /** What decides its length or its keys, where that is not written in the configuration. */
  shape?: Trail | null;
  fingerprint: () => string;
  /** It holds a list that `isShuffled`, or is one. */
  holdsShuffled?: boolean;
}

export interface List extends Compound {
  kind: 'list';
  items: readonly Value[];
  isSet?: boolean;
  /** The engine has these items in an order that is not known here. */
  isShuffled?: boolean;
}

export interface Mapping extends Compound {
  kind: 'map';
  /** In order. */
  keys: () => readonly string[];
  /** `isWritten` if the key is in the configuration's own text, and so no secret. */
  get: (key: string, isWritten?: boolean) => Value | undefined;
}

/** Known only after the apply, or beyond the evaluator. It stands for whatever its inputs make it. */
export interface Unknown extends Compound {
  kind: 'unknown';
  /** The part under a key that is written, or else any element. */
  part: (key?: string) => Value;
  /** Its expression certainly succeeds, so `try` looks no further. */
  isSure?: boolean;
  /** Why its expression failed, if it did. */
  problem?: string;
}

/** An error that the engine would raise too. `try` makes these common, so it has no stack. */
export class Failure {
  constructor(
    readonly message: string,
    /** What would have to change for it to succeed. */
    readonly trail: Trail | null = null,
  ) {}
}

/** Deeper values become unknown, so that walking one needs little stack. */
export const DEEPEST_VALUE = 64;
const NO_ROUTE: readonly string[] = [];

export function valueOf(data: Value['data'], trail: Trail | null = null): Value {
  return { data, trail, route: NO_ROUTE };
}

export const NULL = valueOf(null);

export function isCompound(data: Value['data']): data is List | Mapping | Unknown {
  return typeof data === 'object' && data !== null;
}

export function kindOf({ data }: Value): 'primitive' | 'list' | 'map' | 'unknown' {
  return isCompound(data) ? data.kind : 'primitive';
}

export function listIn({ data }: Value): List | undefined {
  return isCompound(data) && data.kind === 'list' ? data : undefined;
}

export function mappingIn({ data }: Value): Mapping | undefined {
  return isCompound(data) && data.kind === 'map' ? data : undefined;
}

export function unknownIn({ data }: Value): Unknown | undefined {
  return isCompound(data) && data.kind === 'unknown' ? data : undefined;
}

/** All that the value and its parts depend on. */
export function readsOf({ data, trail, route }: Value): Trail | null {
  if (isCompound(data)) return both(trail, via(route, data.reads()));
  return trail;
}

/** What decides whether it is null, how long it is and which keys it has. */
export function shapeOf({ data, trail, route }: Value): Trail | null {
  return isCompound(data) ? both(trail, via(route, data.shape ?? null)) : trail;
}

export function depending(value: Value, how: Bearing | null, on: Trail | null): Value {
  return on ? { ...value, trail: both(value.trail, how ? bearing(how, on) : on) } : value;
}

/** A part of `whole`, as its reader sees it. */
export function within(whole: Pick<Value, 'trail' | 'route'>, part: Value): Value {
  const { route } = whole;
  if (!whole.trail && !route.length) return part;
  const isConstant = !part.trail && part.data !== null && !isCompound(part.data) && route.length > 0;
  const own: Trail | null = isConstant ? { kind: 'via', names: route, behind: null } : via(route, part.trail);
  return { data: part.data, trail: both(whole.trail, own), route: joinRoutes(route, part.route) };
}

/** The value as it is read from a local, a variable or an output. */
export function through(name: string, value: Value): Value {
  return within({ trail: null, route: [name] }, value);
}

/** Equal for values that are equal, and for unknowns that are made in the same way from equal inputs. */
export function fingerprintOf({ data }: Value): string {
  return isCompound(data) ? data.fingerprint() : JSON.stringify(data);
}

export function digest(name: string, parts: readonly string[]): string {
  const text = `${name}(${parts.join()})`;
  return text.length > 200 ? bytesToHex(sha256(utf8ToBytes(text))) : text;
}

export function depthAround(values: readonly Value[]): number {
  return 1 + values.reduce((most, { data }) => (isCompound(data) ? Math.max(most, data.depth) : most), 0);
}

export function holdsShuffled({ data }: Value): boolean {
  return isCompound(data) && !!data.holdsShuffled;
}

export function listOf(items: readonly Value[], traits: Pick<List, 'isSet' | 'isShuffled'> = {}): Value {
  const depth = depthAround(items);
  if (depth > DEEPEST_VALUE) return symbol('list', items);
  const isShuffled = traits.isShuffled && items.length > 1;
  return valueOf({
    kind: 'list',
    items,
    isSet: traits.isSet,
    isShuffled,
    holdsShuffled: isShuffled || items.some(holdsShuffled),
    depth,
    reads: once(() => allOf(items.map(readsOf))),
    fingerprint: once(() => digest('list', items.map(fingerprintOf))),
  });
}

export function mappingOf(entries: ReadonlyMap<string, Value>): Value {
  const values = [...entries.values()];
  const depth = depthAround(values);
  if (depth > DEEPEST_VALUE) return symbol(`map ${[...entries.keys()]}`, values);
  const keys = once(() => [...entries.keys()].sort());
  const spell = (key: string): string => `${JSON.stringify(key)}:${fingerprintOf(entries.get(key) ?? NULL)}`;
  return valueOf({
    kind: 'map',
    keys,
    get: (key) => entries.get(key),
    holdsShuffled: values.some(holdsShuffled),
    depth,
    reads: once(() => allOf(values.map(readsOf))),
    fingerprint: once(() => digest('map', keys().map(spell))),
  });
}

/** What `name` makes of these inputs, where that cannot be worked out. It depends on all of them. */
export function symbol(name: string, inputs: readonly Value[], traits: Partial<Unknown> = {}): Value {
  const reads = allOf(inputs.map(readsOf));
  return unknownOf(digest(name, inputs.map(fingerprintOf)), reads, bearing('guessed', reads), traits);
}

/** `inParts` is what any part of it depends on. */
export function unknownOf(
  fingerprint: string,
  reads: Trail | null,
  inParts: Trail | null,
  traits: Partial<Unknown> = {},
): Value {
  return valueOf({
    kind: 'unknown',
    depth: 1,
    reads: () => reads,
    shape: inParts,
    fingerprint: () => fingerprint,
    part: (key = '*') => unknownOf(digest('part', [fingerprint, key]), inParts, inParts),
    ...traits,
  });
}
