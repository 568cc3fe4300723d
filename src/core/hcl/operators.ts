/** Arithmetic, comparison and logic, but for the short circuits. */
import { own } from '../base/collections';
import { equal } from '../base/json';
import { lengthOf } from './parts';
import { plainOf } from './plain';
import { allOf, bearing } from './trail';
import { convertPrimitive, isExact } from './types';
import {
  digest,
  Failure,
  fingerprintOf,
  isCompound,
  kindOf,
  readsOf,
  shapeOf,
  symbol,
  unknownIn,
  unknownOf,
  valueOf,
  type Value,
} from './value';
import type { Work } from './work';

const ON_NUMBERS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Undefined if it is unknown. */
export function truthOf(value: Value): boolean | undefined {
  if (unknownIn(value)) return undefined;
  const truth = isCompound(value.data) ? undefined : convertPrimitive(value.data, 'bool');
  if (typeof truth !== 'boolean') throw new Failure('a condition must be true or false', shapeOf(value));
  return truth;
}

export function operate(operator: string, operands: readonly Value[], work: Work): Value {
  const [left = valueOf(0), right = valueOf(0)] = operands.length === 1 ? [undefined, operands[0]] : operands;
  if (operator === '==' || operator === '!=') return compare(operator, left, right, work);
  const trail = allOf(operands.map(readsOf));
  if (operands.some(({ data }) => data === null)) throw new Failure(`${operator} cannot take null`, trail);
  if (operands.some(({ data }) => isCompound(data))) return symbol(operator, operands);
  if (operator === '!') return valueOf(!truthOf(right), trail);
  const [a, b] = [left, right].map(({ data }) => (isCompound(data) ? undefined : convertPrimitive(data, 'number')));
  const result = typeof a === 'number' && typeof b === 'number' ? own(ON_NUMBERS, operator)?.(a, b) : undefined;
  const isKnown = typeof result === 'boolean' || (result !== undefined && isExact(result));
  return isKnown ? valueOf(result, trail) : symbol(operator, operands);
}

function compare(operator: string, left: Value, right: Value, work: Work): Value {
  const answer = (isEqual: boolean, trail: Value['trail']): Value => valueOf(isEqual === (operator === '=='), trail);
  if (left.data === null || right.data === null) {
    // What is set stays set, though that is not known while the value is not.
    const isSet = left.data !== right.data;
    const shapes = allOf(
      [left, right].map((one) => (one.data === null ? one.trail : bearing('obscures', shapeOf(one)))),
    );
    if (!unknownIn(left) && !unknownIn(right)) return answer(!isSet, shapes);
    return unknownOf(digest(operator, [left, right].map(fingerprintOf)), shapes, shapes);
  }
  if (unknownIn(left) || unknownIn(right)) return symbol(operator, [left, right]);
  const trail = allOf([readsOf(left), readsOf(right)]);
  if (!isCompound(left.data) || !isCompound(right.data)) return answer(left.data === right.data, trail);
  if (kindOf(left) !== kindOf(right) || lengthOf(left) !== lengthOf(right)) return answer(false, trail);
  // A list never equals a tuple, and which of the two a value is, is not kept.
  const [one, other] = [plainOf(left, work), plainOf(right, work)];
  const differs = one !== undefined && other !== undefined && !equal(one, other);
  return differs && !left.data.holdsShuffled && !right.data.holdsShuffled
    ? answer(false, trail)
    : symbol(operator, [left, right]);
}
