/** The state file itself, as `tofu state pull` prints it and as a binary plan holds it. */
import { pushTo } from '../../base/collections';
import { isObject, type Json, type JsonObject, type Value } from '../../base/json';
import type { StateObject } from '../documents';
import { InputError } from '../errors';
import { anyObject, checkShape, fields, flag, key, listOf, text, type Checked, type Format } from '../shape';

export const REMAKE_STATE = 'Make it again with `tofu show -json > state.json`.';

const rawInstance = fields({
  index_key: key,
  deposed: text,
  status: text,
  attributes: anyObject,
  sensitive_attributes: listOf(listOf(anyObject)),
  dependencies: listOf(text),
  create_before_destroy: flag,
  provider: text,
});
const rawResource = fields(
  { module: text, mode: text, provider: text, instances: listOf(rawInstance) },
  { type: text, name: text },
);
const rawState = fields({ resources: listOf(rawResource) });

const RAW_STATE: Format = { title: 'a state', shape: rawState, remedy: REMAKE_STATE };

export function isRawState(object: JsonObject): boolean {
  return typeof object.version === 'number' && 'serial' in object && ('resources' in object || 'modules' in object);
}

export function rawStateObjects(name: string, state: JsonObject): StateObject[] {
  if (state.version !== 4) throw new InputError(name, 'is a state in a format other than version 4', REMAKE_STATE);
  const { resources = [] } = checkShape<Checked<typeof rawState>>(name, state, RAW_STATE);
  return resources.flatMap((resource) => (resource.instances ?? []).map((each) => stateObject(resource, each)));
}

function stateObject(resource: Checked<typeof rawResource>, raw: Checked<typeof rawInstance>): StateObject {
  const block = [resource.module, resource.mode === 'data' && 'data', resource.type, resource.name]
    .filter(Boolean)
    .join('.');
  const values = unwrapFields(raw.attributes ?? {});
  return {
    address: raw.index_key === undefined ? block : `${block}[${writtenKey(raw.index_key)}]`,
    deposed: raw.deposed,
    values,
    sensitive: sensitiveMirror(values, raw.sensitive_attributes ?? []),
    tainted: raw.status === 'tainted',
    createBeforeDestroy: raw.create_before_destroy ?? false,
  };
}

const ESCAPES: Record<string, string> = {
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '"': '\\"',
  '\\': '\\\\',
  '${': '$${',
  '%{': '%%{',
};

/** As OpenTofu writes a key in an address: an HCL string, with all that does not print escaped. */
function writtenKey(instanceKey: string | number): string {
  if (typeof instanceKey === 'number') return String(instanceKey);
  const escaped = instanceKey.replace(/["\\]|[$%]\{|(?! )[\p{C}\p{Z}]/gu, (found) => {
    const hex = (found.codePointAt(0) ?? 0).toString(16);
    return ESCAPES[found] ?? (hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`);
  });
  return `"${escaped}"`;
}

const TYPE_NAMES: unknown[] = ['string', 'number', 'bool', 'dynamic', 'list', 'set', 'map', 'object', 'tuple'];

/** An attribute of no fixed type is stored beside its type. */
function isTypedValue(value: JsonObject): boolean {
  const type = Array.isArray(value.type) ? value.type[0] : value.type;
  return TYPE_NAMES.includes(type) && 'value' in value && Object.keys(value).length === 2;
}

function unwrapFields(object: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([name, value = null]) => [
      name,
      isObject(value) && isTypedValue(value) ? value.value : unwrapWithin(value),
    ]),
  );
}

/** A list item with a `type` and a `value` is a nested block, and stays. */
function unwrapWithin(value: Json): Json {
  if (Array.isArray(value)) return value.map(unwrapWithin);
  return isObject(value) ? unwrapFields(value) : value;
}

function sensitiveMirror(values: JsonObject, paths: JsonObject[][]): Json {
  const steps = paths.map((path) => path.map(({ value }) => (isObject(value) ? value.value : value)));
  return steps.length === 0 ? {} : mirror(values, steps);
}

/** A path that cannot be followed, as into a set, marks all that is left. */
function mirror(value: Value, paths: Value[][]): Json {
  if (paths.length === 0) return false;
  if (paths.some((path) => path.length === 0)) return true;
  const below = new Map<unknown, Value[][]>();
  for (const [step, ...rest] of paths) pushTo(below, step, rest);
  if (Array.isArray(value)) {
    if ([...below.keys()].some((step) => typeof step !== 'number')) return true;
    return value.map((item, index) => mirror(item, below.get(index) ?? []));
  }
  if (!isObject(value)) return value != null;
  const marked = Object.entries(value).filter(([name]) => below.has(name));
  return Object.fromEntries(marked.map(([name, item]) => [name, mirror(item, below.get(name) ?? [])]));
}
