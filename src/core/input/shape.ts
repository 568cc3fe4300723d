/** Checks parsed JSON in place. Schema libraries copy what they check, which a large plan cannot afford. */
import { isObject, type Json, type JsonObject } from '../base/json';
import { InputError } from './errors';

interface Mismatch {
  path: (string | number)[];
  expected: string;
  /** Going on without it could leak a secret or hide a change. */
  isFatal?: boolean;
}

/** Where one is given, an optional field of the wrong shape is removed and noted here by name. */
type Dropped = Map<string, Mismatch>;

export interface Shape<T = unknown> {
  (value: unknown, dropped?: Dropped): Mismatch | null;
  /** Never set. It carries the type of a value that passes. */
  readonly passes?: T;
}

export type Checked<S> = S extends Shape<infer T> ? T : never;

type Shapes = Record<string, Shape>;
type CheckedFields<S extends Shapes> = { [Name in keyof S]: Checked<S[Name]> };

export function satisfying<T>(expected: string, test: (value: unknown) => boolean): Shape<T> {
  return (value) => (test(value) ? null : { path: [], expected });
}

export const text = satisfying<string>('a string', (value) => typeof value === 'string');
export const flag = satisfying<boolean>('true or false', (value) => typeof value === 'boolean');
export const key = satisfying<string | number>(
  'a string or a number',
  (value) => typeof value === 'string' || typeof value === 'number',
);
export const anyObject = satisfying<JsonObject>('an object', isObject);
/** Not looked at, so here null stays. */
export const anyJson: Shape<Json> = () => null;

/** For a shape that holds itself. */
export function lazy<T>(shape: () => Shape<T>): Shape<T> {
  return (value, dropped) => shape()(value, dropped);
}

export function essential<T>(shape: Shape<T>): Shape<T> {
  return (value, dropped) => {
    const mismatch = shape(value, dropped);
    return mismatch && { ...mismatch, isFatal: true };
  };
}

function under(step: string | number, mismatch: Mismatch): Mismatch {
  return { ...mismatch, path: [step, ...mismatch.path] };
}

export function listOf<T>(item: Shape<T>): Shape<T[]> {
  return (value, dropped) => {
    if (!Array.isArray(value)) return { path: [], expected: 'a list' };
    for (let index = 0; index < value.length; index++) {
      const mismatch = item(value[index], dropped);
      if (mismatch) return under(index, mismatch);
    }
    return null;
  };
}

export function mapOf<T>(item: Shape<T>): Shape<Record<string, T>> {
  return (value, dropped) => {
    if (!isObject(value)) return anyObject(value);
    for (const name in value) {
      const mismatch = item(value[name], dropped);
      if (mismatch) return under(name, mismatch);
    }
    return null;
  };
}

/** Other fields are allowed. An optional field that is null is removed, as Go writes null for an empty list. */
export function fields<Optional extends Shapes, Needed extends Shapes = Record<never, Shape>>(
  optional: Optional,
  required?: Needed,
): Shape<Partial<CheckedFields<Optional>> & CheckedFields<Needed>> {
  const all = Object.entries<Shape>({ ...required, ...optional })
    .filter(([, shape]) => shape !== anyJson)
    .map(([name, shape]) => ({ name, shape, needed: name in (required ?? {}) }));
  return (value, dropped) => {
    if (!isObject(value)) return anyObject(value);
    for (const { name, shape, needed } of all) {
      const field = value[name];
      if (field === null && !needed) delete value[name];
      if (field == null && !needed) continue;
      const mismatch = shape(field, dropped);
      if (!mismatch) continue;
      if (needed || mismatch.isFatal || !dropped) return under(name, mismatch);
      dropped.set(name, under(name, mismatch));
      delete value[name];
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

function inWords({ path, expected }: Mismatch): string {
  const place = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  return `${place.replace(/^\./, '').slice(0, 200) || 'the whole of it'} should be ${expected}`;
}

/** `T` is the type that the format's shape describes. With `warnings`, an odd optional field costs only itself. */
export function checkShape<T>(file: string, value: unknown, format: Format, warnings?: string[]): T {
  const dropped: Dropped | undefined = warnings && new Map();
  const mismatch = format.shape(value, dropped);
  if (mismatch) throw new InputError(file, `looks like ${format.title}, but ${inWords(mismatch)}`, format.remedy);
  dropped?.forEach((odd, name) => warnings?.push(`${file} is read without ${name}, where ${inWords(odd)}.`));
  return value as T;
}
