/** Calls a function. One that is not known, or cannot be worked out, gives an unknown that depends on all its arguments. */
import { own } from '../../base/collections';
import { anyElementOf, attempt, someOf, succeeded } from '../parts';
import { CHARACTERS_PER_STEP, fromPlain, plainOf } from '../plain';
import { allOf, bearing } from '../trail';
import {
  depending,
  digest,
  Failure,
  fingerprintOf,
  holdsShuffled,
  isCompound,
  listIn,
  listOf,
  readsOf,
  symbol,
  unknownOf,
  within,
  type Value,
} from '../value';
import type { Work } from '../work';
import { KEEP_ELEMENTS, STRUCTURALS, type Structural } from './collections';
import { ACCEPT_NULL, SCALARS, type Scalar } from './scalars';

/** They go by position. */
const NEED_ORDER = new Set(['slice', 'zipmap', 'join', 'index', 'jsonencode', 'format']);
/** They make a list whose order follows that of their arguments. */
const KEEP_ORDER = new Set(['tolist', 'concat', 'reverse', 'compact', 'distinct', 'flatten', 'setproduct']);

export function call(written: string, args: Value[], work: Work): Value {
  const name = written.replace(/^core::/, '');
  const isShuffled = args.some(holdsShuffled);
  const [structural, scalar] = [own(STRUCTURALS, name), own(SCALARS, name)];
  if (isShuffled && NEED_ORDER.has(name)) return symbol(name, args);
  if (!structural) return (scalar && callScalar(name, scalar, args, work)) ?? opaque(name, args, !!scalar);

  const result = callStructural(name, structural, args, work);
  const list = listIn(result);
  return list && isShuffled && KEEP_ORDER.has(name)
    ? within(result, listOf(list.items, { ...list, isShuffled }))
    : result;
}

function callStructural(name: string, structural: Structural, [first, ...rest]: Value[], work: Work): Value {
  if (!first) return name === 'merge' ? fromPlain({}) : symbol(name, []);
  const args: [Value, ...Value[]] = [first, ...rest];
  const elements = (): Value[] => succeeded(args.map((one) => attempt(() => anyElementOf(one))));
  return structural(args, work) ?? (KEEP_ELEMENTS.has(name) ? someOf(name, args, elements) : symbol(name, args));
}

function callScalar(name: string, scalar: Scalar, args: Value[], work: Work): Value | undefined {
  const trail = allOf(args.map(readsOf));
  if (!ACCEPT_NULL.has(name) && args.some(({ data }) => data === null))
    throw new Failure(`${name} cannot take null`, trail);
  const plain = args.map((one) => plainOf(one, work));
  if (!args.length || args.length > MOST_ARGUMENTS || !plain.every((one) => one !== undefined)) return undefined;
  const result = attempt(() => {
    const made = scalar(...plain);
    const size = typeof made === 'string' ? made.length / CHARACTERS_PER_STEP : Array.isArray(made) ? made.length : 1;
    return made === undefined || !work.affords(size) ? opaque(name, args, true) : settled(fromPlain(made));
  });
  if (result instanceof Failure) throw new Failure(result.message, trail);
  return result;

  /** One piece of what was split or decoded need not change with the whole. */
  function settled(value: Value): Value {
    return depending(value, isCompound(value.data) ? 'selects' : null, trail);
  }
}

/** Well within what can be spread into a call. */
const MOST_ARGUMENTS = 10_000;

/** With `readsAll`, every part of the result is known to be unknown while any argument is. */
function opaque(name: string, args: Value[], readsAll: boolean): Value {
  const reads = allOf(args.map(readsOf));
  return unknownOf(digest(name, args.map(fingerprintOf)), reads, bearing(readsAll ? 'selects' : 'guessed', reads));
}
