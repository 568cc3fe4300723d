import { isDeepStrictEqual } from 'node:util';
import { ExtData } from '@msgpack/msgpack';

/** A value as the plugin protocol's MessagePack holds it. An extension stands for an unknown. */
export type Value = null | boolean | number | string | Uint8Array | ExtData | Value[] | ValueObject;
export interface ValueObject {
  [name: string]: Value;
}

/** An attribute's name, or the key or index of an element. */
export type Step = string | { element: string | number };

export const UNKNOWN: Value = new ExtData(0, new Uint8Array([0]));

export const isUnknown = (value: Value): value is ExtData => value instanceof ExtData;

export const isObject = (value: Value): value is ValueObject =>
  value !== null && typeof value === 'object' && Object.getPrototypeOf(value) === Object.prototype;

export const dottedPath = (steps: Step[]): string => steps.filter((step) => typeof step === 'string').join('.');

function valueAt(root: Value, steps: Step[]): Value {
  let value = root;
  for (const step of steps) {
    if (value === null || isUnknown(value)) break;
    value = (value as ValueObject)[typeof step === 'string' ? step : step.element] ?? null;
  }
  return value;
}

export const differsAt = (before: Value, after: Value, steps: Step[]): boolean =>
  !isDeepStrictEqual(valueAt(before, steps), valueAt(after, steps));
