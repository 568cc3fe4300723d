/** The places in one instance that its configuration sets, and what each reads. */
import { at, groupBy, perObject, remember } from '../../base/collections';
import { isMarkedAt, isObject, valueAt, type Value as Json } from '../../base/json';
import { anyElementOf, attempt, elementsOf, pick, succeeded } from '../../hcl/parts';
import { isCompound, listIn, mappingIn, unknownIn, valueOf, type Value } from '../../hcl/value';
import type { Read, ResourceConfig } from '../../input/configuration';
import type { InstanceId } from '../../model/stack';
import type { Draft } from '../draft';
import type { InstanceValues } from '../values';
import { NO_TRACE, type Trace } from './leads';
import type { Reader, Tracer } from './trace';

export interface Written {
  path: string;
  nested: boolean;
  trace: Trace;
  /** Its expression gives null, which leaves it to the provider. */
  isNull?: boolean;
}

interface Place extends Read {
  path: string;
}

/** Repeated nested blocks write one path many times. */
const placesIn = perObject((config: ResourceConfig): Place[] =>
  Array.from(
    groupBy(config.arguments, (read) => read.at.join('.')),
    ([path, reads]) => ({ ...at(reads, 0), path, references: reads.flatMap((read) => read.references) }),
  ),
);

export function readerOf(draft: Draft, id: InstanceId): Reader {
  const { block, key } = draft.instance(id);
  return { scope: draft.scopeOf(id), key, repetition: draft.resources.get(block)?.repetition };
}

/** `isChanging` says whether the plan changes something at a path. */
export function writtenIn(
  draft: Draft,
  tracer: Tracer,
  id: InstanceId,
  isChanging: (path: string) => boolean,
): Written[] {
  const config = draft.resources.get(draft.instance(id).block);
  if (!config) return [];
  const body = tracer.evaluation.argumentsOf(id);
  if (!body) {
    const reader = readerOf(draft, id);
    return placesIn(config).map(({ path, blockDepth, references }) => ({
      path,
      nested: blockDepth > 0,
      trace: references.length ? tracer.traceAll(references, reader) : NO_TRACE,
    }));
  }

  const written: Written[] = [];
  const add = (path: string, nested: boolean, values: Value[], depth: number): void => {
    const trace = tracer.evaluation.traceOf(values);
    const isTelling = trace.leads.length > 0 || isChanging(path);
    const objects = isTelling && depth < DEEPEST_KEY && showsKeys(draft.valuesOf(id), path) ? objectsIn(values) : [];
    const keys = new Set(objects.flatMap((object) => mappingIn(object)?.keys() ?? []));
    if (!keys.size) written.push({ path, nested, trace, isNull: values.every(({ data }) => data === null) });
    for (const key of keys) add(`${path}.${key}`, nested, partsAt(objects, key), depth + 1);
  };
  const blocksAt = new Map([['', [body]]]);
  const blocksIn = (names: string[]): Value[] =>
    remember(blocksAt, names.join('.'), () =>
      listsAt(names).flatMap((list) => elementsOf(list) ?? [anyElementOf(list)]),
    );
  const listsAt = (names: string[]): Value[] => partsAt(blocksIn(names.slice(0, -1)), at(names, names.length - 1));
  for (const { at: names, path, blockDepth } of placesIn(config)) {
    const values = listsAt(names);
    // The arguments inside a block stand for it, and inherit what decides how many there are.
    if (blockDepth < names.length) {
      if (values.length) add(path, blockDepth > 0, values, 0);
    } else if (values.length && !blocksIn(names).some((block) => unknownIn(block) || mappingIn(block)?.keys().length)) {
      written.push({ path, nested: true, trace: tracer.evaluation.traceOf(values), isNull: !blocksIn(names).length });
    }
  }
  return written;
}

/** How far into an argument's objects each key gets a path of its own. */
const DEEPEST_KEY = 4;
/** Keys are told apart in lists of objects up to this long. */
const MOST_OBJECTS = 200;

export function partsAt(objects: Value[], key: string): Value[] {
  return succeeded(objects.map((object) => attempt(() => pick(object, valueOf(key), true))));
}

/** The objects that these values are or list. None if anything else is among them. */
function objectsIn(values: Value[]): Value[] {
  const count = values.reduce((sum, value) => sum + (listIn(value)?.items.length ?? 1), 0);
  const all =
    count > MOST_OBJECTS ? [] : values.flatMap((value) => (listIn(value) ? (elementsOf(value) ?? []) : value));
  // A resource's own object or map is read as a whole.
  const isWrittenObject = ({ data }: Value): boolean =>
    isCompound(data) && data.kind === 'map' && data.shape === undefined;
  return all.every(isWrittenObject) ? all : [];
}

/** The keys of a sensitive map are secrets too, and a value that is wholly unknown has none. */
function showsKeys({ after, beforeSensitive, afterSensitive }: InstanceValues, path: string): boolean {
  const holdsObjects = (value: Json): boolean => isObject(value) || (Array.isArray(value) && value.some(holdsObjects));
  return holdsObjects(valueAt(after, path)) && !isMarkedAt(beforeSensitive, path) && !isMarkedAt(afterSensitive, path);
}
