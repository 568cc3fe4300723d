import { isObject } from '../../base/json';
import { GUARD_EFFECTS, type Catalog, type TypeFacts } from '../../model/type-facts';
import type { CatalogDocument } from '../documents';
import type { TextFile } from '../reader';
import { checkShape, fields, flag, listOf, mapOf, satisfying, text, type Format, type Shape } from '../shape';

const paths = listOf(text);
const positive = satisfying('a positive number', (value) => typeof value === 'number' && value > 0 && value <= 1e9);
const values = mapOf(satisfying('a list of values', Array.isArray));
const effect = satisfying(`one of ${GUARD_EFFECTS.join(', ')}`, (value) => GUARD_EFFECTS.some((one) => one === value));

const FACTS: Record<keyof TypeFacts, Shape> = {
  forcesReplacement: paths,
  undecided: paths,
  blocks: paths,
  changesOnReplace: paths,
  changesOnUpdate: paths,
  unknownOnUpdate: paths,
  derivedFrom: mapOf(paths),
  data: text,
  serves: flag,
  local: flag,
  name: text,
  unique: paths,
  upserts: flag,
  nameLingers: text,
  spellings: paths,
  livesIn: mapOf(text),
  outlivesParent: flag,
  needs: mapOf(paths),
  copiedOnUse: flag,
  refusesWhileHeld: flag,
  refusesWithChildren: flag,
  blocksDeleteOf: paths,
  allowsDeleteOf: paths,
  exclusive: paths,
  generatedName: text,
  longestPrefix: positive,
  seconds: only({ create: positive, update: positive, delete: positive }),
  guards: listOf(only({ when: values, unless: values, copy: text }, { effect })),
};

/** A misspelt key would silently change a prediction. */
function only(optional: Record<string, Shape>, required: Record<string, Shape> = {}): Shape {
  const [names, known] = [Object.keys({ ...required, ...optional }), fields(optional, required)];
  return (value) => {
    const unknown = isObject(value) ? Object.keys(value).find((name) => !names.includes(name)) : undefined;
    return unknown === undefined ? known(value) : { path: [unknown], expected: `one of ${names.join(', ')}` };
  };
}

export const typeFacts = only(FACTS);

const CATALOG: Format = {
  title: 'a catalog',
  shape: mapOf(typeFacts),
  remedy: 'A catalog is a JSON object such as {"aws_subnet": {"forcesReplacement": ["vpc_id"]}}.',
};

export function catalogDocument(name: string, json: unknown): CatalogDocument {
  return { kind: 'catalog', name, catalog: checkShape<Catalog>(name, json, CATALOG) };
}

export function readCatalog(file: TextFile): CatalogDocument | null {
  const [first, ...others] = file.objects;
  if (!first || others.length > 0) return null;
  // Words such as `name` and `data` are in any JSON, so they mark a catalog only under a type's name.
  const hasFacts = Object.entries(first).some(
    ([type, entry]) =>
      isObject(entry) &&
      Object.keys(entry).some(
        (name) =>
          Object.hasOwn(FACTS, name) &&
          (/[A-Z]/.test(name) ||
            name === 'undecided' ||
            name === 'blocks' ||
            (type.includes('_') && !typeFacts(entry))),
      ),
  );
  return hasFacts ? catalogDocument(file.name, first) : null;
}
