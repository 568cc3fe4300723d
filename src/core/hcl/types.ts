/** Converts a value to a variable's `type`, and fills in what is `optional`. */
import { perObject, remember } from '../base/collections';
import { elementsOf, entriesOf, lengthOf } from './parts';
import { wordOf, type Expression, type Primitive } from './syntax';
import { bearing } from './trail';
import {
  depending,
  fingerprintOf,
  isCompound,
  listOf,
  mappingOf,
  NULL,
  symbol,
  valueOf,
  within,
  type List,
  type Mapping,
  type Value,
} from './value';
import type { Work } from './work';

/** Undefined where the engine refuses the conversion, or may spell the result otherwise. */
export function convertPrimitive(data: Primitive, type: string): Primitive | undefined {
  if (data === null) return null;
  const text = String(data);
  if (type === 'string') return typeof data === 'number' && !isExact(data) ? undefined : text;
  if (type === 'number') return typeof data === 'number' ? data : NUMBER.test(text) ? Number(text) : undefined;
  if (type !== 'bool' || typeof data === 'boolean') return data;
  return data === 'true' || data === '1' ? true : data === 'false' || data === '0' ? false : undefined;
}

const NUMBER = /^[+-]?\d{1,15}(\.\d{1,15})?$/;

/** The engine's numbers have far more digits than ours. */
export function isExact(number: number): boolean {
  return /^-?\d{1,15}(\.\d{1,9})?$/.test(String(number));
}

/** Without duplicates. Only strings and numbers are in an order that is known here. */
export function setOf(items: readonly Value[]): Value {
  const byValue = new Map<string, Value>();
  for (const item of items) {
    const earlier = byValue.get(fingerprintOf(item));
    byValue.set(fingerprintOf(item), earlier ? depending(earlier, 'selects', item.trail) : item);
  }
  const distinct = [...byValue.values()];
  const isOrdered = ['string', 'number'].some((type) => distinct.every(({ data }) => typeof data === type));
  if (isOrdered) distinct.sort((a, b) => (a.data! < b.data! ? -1 : 1));
  return listOf(distinct, { isSet: true, isShuffled: !isOrdered });
}

export class Converter {
  /** Every instance of a module may be given the same large value. */
  private readonly converted = perObject<Expression, WeakMap<List | Mapping, Value>>(() => new WeakMap());

  constructor(
    private readonly work: Work,
    private readonly evaluateDefault: (expression: Expression) => Value,
  ) {}

  convert(value: Value, type: Expression | undefined): Value {
    const { data } = value;
    if (!type) return value;
    if (!isCompound(data)) {
      const converted = convertPrimitive(data, wordOf(type) ?? '');
      return converted === data
        ? value
        : converted === undefined
          ? symbol('convert', [value])
          : { ...value, data: converted };
    }
    if (data.kind === 'unknown' || type.kind !== 'call') return value;
    const [inner] = type.arguments;
    const converted = remember(this.converted(type), data, () => {
      const whole = valueOf(data);
      const made =
        this.work.affords(lengthOf(whole) ?? 0) && inner ? this.convertParts(whole, type.name, inner) : undefined;
      return depending(made ?? symbol('convert', [whole]), null, bearing('selects', data.shape ?? null));
    });
    return within(value, converted);
  }

  private convertParts(whole: Value, kind: string, inner: Expression): Value | undefined {
    const data = whole.data as List | Mapping;
    if (data.kind === 'list') {
      if (kind !== 'list' && kind !== 'set' && kind !== 'tuple') return undefined;
      const typeAt = (index: number): Expression | undefined => (inner.kind === 'tuple' ? inner.items[index] : inner);
      const items = (elementsOf(whole) ?? []).map((item, index) => this.convert(item, typeAt(index)));
      return kind === 'set' ? setOf(items) : listOf(items, { isShuffled: data.isShuffled });
    }
    if (kind === 'map')
      return mappingOf(new Map(entriesOf(whole).map(([key, item]) => [String(key.data), this.convert(item, inner)])));
    if (kind !== 'object' || inner.kind !== 'object' || !this.work.affords(inner.entries.length)) return undefined;
    const attributes = inner.entries.map(({ key, value: declared }): [string, Value] => {
      const name = wordOf(key) ?? '';
      const isOptional = declared.kind === 'call' && declared.name === 'optional';
      const [type, fallback] = isOptional ? declared.arguments : [declared];
      const given = data.get(name, true) ?? NULL;
      const filled =
        given.data === null && fallback ? depending(this.evaluateDefault(fallback), 'selects', given.trail) : given;
      return [name, this.convert(filled, type)];
    });
    return mappingOf(new Map(attributes));
  }
}
