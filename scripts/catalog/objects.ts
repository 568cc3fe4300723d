import type { Placeholders, Variant } from './placeholders';
import { argumentsAmong, isBlock, lineage, type Field } from './schema';
import { isObject, isUnknown, type Value, type ValueObject } from './values';

function absentValue(field: Field): Value {
  if (!isBlock(field) || field.nested?.nesting === 'single') return null;
  return field.nested?.nesting === 'map' ? {} : [];
}

function mapFields(fields: Field[], valueOf: (field: Field) => Value): ValueObject {
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

/** Applies `change` to each object that a nested field's value holds. */
function mapObjects(field: Field, value: Value, change: (object: ValueObject, key: string) => Value): Value {
  const visit = (element: Value, key: string): Value => (isObject(element) ? change(element, key) : element);
  if (!field.nested) return value;
  if (Array.isArray(value)) return value.map((element, index) => visit(element, String(index)));
  if (field.nested.nesting === 'map' && isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, element]) => [key, visit(element, key)]));
  }
  return visit(value, '');
}

function objectIn(field: Field, value: Value | undefined, key: string): ValueObject {
  const element = (field.nested?.nesting === 'single' ? value : (value as ValueObject | null)?.[key]) ?? null;
  return isObject(element) ? element : {};
}

/** Completes a partial object: the protocol wants every field of the schema present. */
export function withDefaults(fields: Field[], partial: ValueObject): ValueObject {
  return mapFields(fields, (field) =>
    mapObjects(field, partial[field.name] ?? absentValue(field), (object) =>
      withDefaults(field.nested?.fields ?? [], object),
    ),
  );
}

export interface Recipe {
  /** The optional fields to set. Required ones always are. */
  chosen: ReadonlySet<Field>;
  placeholders: Placeholders;
  variant: Variant;
  /** Leaves computed attributes null, for a provider that rejects their made-up values. */
  blank: boolean;
}

export function makeUpValue(field: Field, recipe: Recipe): Value {
  if (!field.nested) return recipe.placeholders.valueFor(field, recipe.variant);
  const { fields, nesting, minItems } = field.nested;
  // The older plugin SDK hands an empty block to the provider as nil, on which many resources panic.
  const isEmpty = !fields.some((child) => child.required || recipe.chosen.has(child));
  const filler = isEmpty ? argumentsAmong(fields).find((child) => !child.nested) : undefined;
  const object = makeUpConfig(fields, recipe);
  if (filler) object[filler.name] = makeUpValue(filler, recipe);
  if (nesting === 'single') return object;
  if (nesting === 'map') return { key: object };
  return Array.from({ length: nesting === 'list' ? Math.max(1, minItems) : 1 }, () => object);
}

export function makeUpConfig(fields: Field[], recipe: Recipe): ValueObject {
  return mapFields(fields, (field) =>
    field.required || recipe.chosen.has(field) ? makeUpValue(field, recipe) : absentValue(field),
  );
}

/** What an apply would store: the planned object with something in place of each unknown. */
export function resolveUnknowns(fields: Field[], planned: ValueObject, recipe: Recipe): ValueObject {
  return mapFields(fields, (field) => {
    const value = planned[field.name] ?? null;
    if (isUnknown(value)) return recipe.placeholders.computedValueFor(field, recipe.blank);
    if (!field.nested) return withoutUnknowns(value);
    const inner = field.nested.fields;
    return withoutUnknowns(mapObjects(field, value, (object) => resolveUnknowns(inner, object, recipe)));
  });
}

function withoutUnknowns(collection: Value): Value {
  if (Array.isArray(collection)) return collection.filter((element) => !isUnknown(element));
  if (!isObject(collection)) return collection;
  return Object.fromEntries(Object.entries(collection).filter(([, element]) => !isUnknown(element)));
}

/** The engine's proposal to a provider: the configuration, with computed attributes kept from the prior state. */
export function propose(fields: Field[], prior: ValueObject, config: ValueObject): ValueObject {
  return mapFields(fields, (field) => {
    const value = config[field.name] ?? null;
    if (field.writeOnly) return null;
    if (value === null) return field.computed ? (prior[field.name] ?? null) : null;
    return mapObjects(field, value, (object, key) =>
      propose(field.nested?.fields ?? [], objectIn(field, prior[field.name], key), object),
    );
  });
}

/** A copy of `root` with `value` for the field, in every object that holds it. */
export function withValue(root: ValueObject, field: Field, value: Value): ValueObject {
  const set = (object: ValueObject, [step, ...rest]: Field[]): ValueObject => {
    if (!step) return object;
    const inner = object[step.name] ?? null;
    return { ...object, [step.name]: step === field ? value : mapObjects(step, inner, (child) => set(child, rest)) };
  };
  return set(root, lineage(field));
}

/** The field's value in the first object that holds it. */
export function readValue(root: ValueObject, field: Field): Value {
  const { parent } = field;
  const firstKey = parent?.nested?.nesting === 'map' ? 'key' : '0';
  const holder = parent ? objectIn(parent, readValue(root, parent), firstKey) : root;
  return holder[field.name] ?? null;
}
