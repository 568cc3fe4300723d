import { at } from '../../base/collections';
import { field, hasMark, isMarkedAt, valueAt, type JsonObject, type Value } from '../../base/json';
import { topOf } from '../../base/paths';
import { defaultNameArguments, isDecoration, looksLikeParentArgument, plainType } from '../../catalog/naming';
import { traitsOf } from '../../catalog/traits';
import type { Block, InstanceId } from '../../model/stack';
import type { Catalog, Traits } from '../../model/type-facts';
import type { InstanceRecord, Records } from '../records';
import type { InstanceValues } from '../values';

/** How the objects of one block are named. */
export interface Naming {
  /** In its plain spelling, which a data source shares with its resource. */
  type: string;
  traits: Traits;
  /** For the traits of the types that it names. */
  catalog: Catalog;
  managed: boolean;
  /** Whether the inputs show which arguments are written. */
  defined: boolean;
  /** The written arguments, or else all of the type's attributes, without tags and descriptions. */
  arguments: string[];
  name: string | null;
  /** The arguments that no two objects share. Empty when the provider makes up the name, or allows duplicates. */
  unique: string[];
  /** The unique arguments other than the name: what it lies under. */
  scope: string[];
}

/** An instance together with its values. */
export interface Subject extends InstanceValues {
  id: InstanceId;
  instance: InstanceRecord;
  naming: Naming;
}

/** Which of an instance's objects is meant. */
export type State = 'before' | 'after';

const LONGEST_NAME = 255;
const LONGEST_QUOTE = 120;

export function subjectsOf(records: Records, values: InstanceValues[], catalog: Catalog): Subject[] {
  const namings: (Naming | undefined)[] = records.blocks.map(() => undefined);
  const subjects: Subject[] = [];
  records.instances.forEach((instance, id) => {
    const own = values[id];
    const sample = own?.before ?? own?.after;
    if (!own || !sample) return;
    const naming = (namings[instance.block] ??= namingOf(at(records.blocks, instance.block), sample, catalog));
    const { before, after, unknown, beforeSensitive, afterSensitive } = own;
    subjects.push({ id, instance, naming, before, after, unknown, beforeSensitive, afterSensitive });
  });
  return subjects;
}

function namingOf(block: Block, sample: JsonObject, catalog: Catalog): Naming {
  const traits = traitsOf(catalog, block.type);
  const defined = block.definedBy !== 'none';
  const given = (defined ? block.written : Object.keys(sample)).filter((name) => !isDecoration(name));
  const candidates = traits.name ? [traits.name] : defaultNameArguments(block.type);
  const name =
    candidates.find((path) => given.includes(topOf(path))) ?? candidates.find((path) => nameAt(sample, path)) ?? null;
  const listed = traits.unique ?? (name ? [name, ...given.filter((other) => isParent(other, name, defined))] : []);
  const unique = listed[0] !== undefined && given.includes(topOf(listed[0])) ? listed : [];
  return {
    type: plainType(block.type),
    traits,
    catalog,
    managed: block.kind === 'resource',
    defined,
    arguments: given,
    name,
    unique,
    scope: listed.filter((path) => path !== name),
  };
}

/** Without the configuration, an `_id` may as well be computed. */
function isParent(argument: string, name: string, defined: boolean): boolean {
  return argument !== name && looksLikeParentArgument(argument) && (defined || !/_(id|arn)$/.test(argument));
}

/** The string at a path, if it could be a name. A block with one item counts as that item. */
export function nameAt(values: JsonObject | null, path: string | null): string | undefined {
  if (!values || path === null) return undefined;
  let value = path.includes('.') ? valueAt(values, path) : values[path];
  if (Array.isArray(value) && value.length === 1 && path.includes('.')) value = value[0];
  return typeof value === 'string' && value && value.length <= LONGEST_NAME && value[0] !== '{' ? value : undefined;
}

export function isUnknownAt({ unknown }: Subject, path: string): boolean {
  return path.includes('.') ? isMarkedAt(unknown, path) : hasMark(field(unknown, path));
}

/** Visits every string in a value, with its dotted path. */
export function forEachString(value: Value, path: string, visit: (text: string, path: string) => void): void {
  if (typeof value === 'string') {
    if (value) visit(value, path);
  } else if (Array.isArray(value)) {
    for (const item of value) forEachString(item, path, visit);
  } else if (typeof value === 'object' && value !== null) {
    for (const key in value) if (value[key]) forEachString(value[key], `${path}.${key}`, visit);
  }
}

/** The value at a path, ready to be spread into a fact. A long one is dropped, since a cut secret would not be masked. */
export function quote(
  subject: Subject,
  state: State,
  path: string,
  text = nameAt(subject[state], path),
): { quote?: string } {
  const marks = state === 'before' ? subject.beforeSensitive : subject.afterSensitive;
  return text === undefined || text.length > LONGEST_QUOTE || isMarkedAt(marks, path) ? {} : { quote: text };
}
