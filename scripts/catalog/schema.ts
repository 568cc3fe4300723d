import type { WireAttribute, WireBlock } from './plugin/protocol';

export type ValueType =
  | 'string'
  | 'number'
  | 'bool'
  | 'dynamic'
  | ['list' | 'set' | 'map', ValueType]
  | ['object', Record<string, ValueType>]
  | ['tuple', ValueType[]];

type Nesting = 'single' | 'list' | 'set' | 'map';

/** An attribute, a nested block, or a key of an attribute that holds objects. */
export interface Field {
  name: string;
  path: string;
  parent: Field | undefined;
  /** Blocks have none. */
  type: ValueType | undefined;
  required: boolean;
  settable: boolean;
  computed: boolean;
  writeOnly: boolean;
  /** The objects that it holds, if any. */
  nested: { nesting: Nesting; minItems: number; fields: Field[] } | undefined;
}

const NESTING_BY_CODE: Record<number, Nesting> = { 1: 'single', 2: 'list', 3: 'set', 4: 'map', 5: 'single' };

export const isBlock = (field: Field): boolean => field.type === undefined;

const byName = (a: Field, b: Field): number => (a.name < b.name ? -1 : 1);

function newField(name: string, parent: Field | undefined, traits: Partial<Field>): Field {
  return {
    name,
    path: parent ? `${parent.path}.${name}` : name,
    parent,
    type: undefined,
    required: false,
    settable: true,
    computed: false,
    writeOnly: false,
    nested: undefined,
    ...traits,
  };
}

function newAttribute(name: string, parent: Field | undefined, type: ValueType, traits: Partial<Field>): Field {
  const field = newField(name, parent, { type, ...traits });
  if (typeof type === 'string' || type[0] === 'tuple') return field;
  const [nesting, element]: [Nesting, ValueType] = type[0] === 'object' ? ['single', type] : type;
  if (typeof element !== 'string' && element[0] === 'object') {
    // An object type does not say which keys are optional, so all are given.
    const fields = Object.entries(element[1]).map(([key, keyType]) =>
      newAttribute(key, field, keyType, { required: true }),
    );
    field.nested = { nesting, minItems: 0, fields: fields.sort(byName) };
  }
  return field;
}

function readAttribute(attribute: WireAttribute, parent: Field | undefined): Field {
  const { name, type, nestedType, required, optional, computed, writeOnly } = attribute;
  // The older plugin SDK declares every resource's `id` optional, although nobody may set it.
  const settable = required || (optional && !(name === 'id' && computed && !parent));
  const traits = { required, settable, computed, writeOnly };
  if (!nestedType) return newAttribute(name, parent, JSON.parse(new TextDecoder().decode(type)) as ValueType, traits);
  // Wherever a field has `nested`, that describes its value and not `type`.
  const field = newField(name, parent, { ...traits, type: ['object', {}] });
  const fields = nestedType.attributes.map((child) => readAttribute(child, field)).sort(byName);
  field.nested = { nesting: NESTING_BY_CODE[nestedType.nesting] ?? 'single', minItems: 0, fields };
  return field;
}

export function readFields(block: WireBlock, parent?: Field): Field[] {
  const attributes = block.attributes.map((attribute) => readAttribute(attribute, parent));
  const blocks = block.blocks.map(({ name, block: inner, nesting, minItems }) => {
    // `timeouts` tells the provider how long to wait, and is no part of the object.
    const field = newField(name, parent, { required: minItems > 0, settable: !!parent || name !== 'timeouts' });
    field.nested = { nesting: NESTING_BY_CODE[nesting] ?? 'single', minItems, fields: readFields(inner, field) };
    return field;
  });
  return [...attributes, ...blocks].sort(byName);
}

/** The fields from the top level down to this one. */
export const lineage = (field: Field | undefined): Field[] => (field ? [...lineage(field.parent), field] : []);

export const argumentsAmong = (fields: Field[] = []): Field[] => fields.filter((field) => field.settable);

export const descendants = (field: Field): Field[] =>
  argumentsAmong(field.nested?.fields).flatMap((child) => [child, ...descendants(child)]);

export function findField(fields: Field[], path: string): Field | undefined {
  const field = fields.find((candidate) => path === candidate.path || path.startsWith(`${candidate.path}.`));
  return !field || field.path === path ? field : findField(field.nested?.fields ?? [], path);
}

export const countFields = (fields: Field[]): number => fields.length + fields.flatMap(descendants).length;
