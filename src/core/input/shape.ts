/** Checks parsed JSON in place. Schema libraries copy what they check, which a large plan cannot afford. */
import { isObject } from '../base/json';
import { InputError } from './errors';

interface Mismatch {
  path: (string | number)[];
  expected: string;
}

export type Shape = (value: unknown) => Mismatch | null;

export function satisfying(expected: string, test: (value: unknown) => boolean): Shape {
  return (value) => (test(value) ? null : { path: [], expected });
}

export const text = satisfying('a string', (value) => typeof value === 'string');
export const flag = satisfying('true or false', (value) => typeof value === 'boolean');
export const key = satisfying(
  'a string or a number',
  (value) => typeof value === 'string' || typeof value === 'number',
);
export const anyObject = satisfying('an object', isObject);

function under(step: string | number, mismatch: Mismatch): Mismatch {
  return { ...mismatch, path: [step, ...mismatch.path] };
}

export function listOf(item: Shape): Shape {
  return (value) => {
    if (!Array.isArray(value)) return { path: [], expected: 'a list' };
    for (let index = 0; index < value.length; index++) {
      const mismatch = item(value[index]);
      if (mismatch) return under(index, mismatch);
    }
    return null;
  };
}

export function mapOf(item: Shape): Shape {
  return (value) => {
    if (!isObject(value)) return anyObject(value);
    for (const name in value) {
      const mismatch = item(value[name]);
      if (mismatch) return under(name, mismatch);
    }
    return null;
  };
}

/** Other fields are allowed. An optional field that is null is removed, as Go writes null for an empty list. */
export function fields(optional: Record<string, Shape>, required: Record<string, Shape> = {}): Shape {
  const all = Object.entries({ ...required, ...optional }).map(([name, shape]) => ({
    name,
    shape,
    needed: name in required,
  }));
  return (value) => {
    if (!isObject(value)) return anyObject(value);
    for (const { name, shape, needed } of all) {
      const field = value[name];
      if (field === null && !needed) delete value[name];
      if (field == null && !needed) continue;
      const mismatch = shape(field);
      if (mismatch) return under(name, mismatch);
    }
    return null;
  };
}

export interface Format {
  /** With its article: "a plan". */
  title: string;
  shape: Shape;
  remedy: string;
}

/** `Checked` is the type that the format's shape describes. */
export function checkShape<Checked>(file: string, value: unknown, format: Format): Checked {
  const mismatch = format.shape(value);
  if (!mismatch) return value as Checked;
  const place = mismatch.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  const subject = place.replace(/^\./, '').slice(0, 200) || 'the whole of it';
  throw new InputError(
    file,
    `looks like ${format.title}, but ${subject} should be ${mismatch.expected}`,
    format.remedy,
  );
}
