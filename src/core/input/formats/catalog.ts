import type { Catalog, TypeFacts } from '../../model/type-facts';
import type { CatalogDocument } from '../documents';
import type { TextFile } from '../reader';
import { isObject } from '../../base/json';
import { checkShape, fields, listOf, mapOf, text, type Format, type Shape } from '../shape';

const paths = listOf(text);

const FACTS: Record<keyof TypeFacts, Shape> = {
  forcesReplacement: paths,
  undecided: paths,
  blocks: paths,
  changesOnReplace: paths,
  changesOnUpdate: paths,
  unknownOnUpdate: paths,
  derivedFrom: mapOf(paths),
};

const knownFacts = fields(FACTS);

/** A misspelt key would silently change a prediction. */
const typeFacts: Shape = (value) => {
  const unknown = isObject(value) ? Object.keys(value).find((name) => !Object.hasOwn(FACTS, name)) : undefined;
  return unknown === undefined
    ? knownFacts(value)
    : { path: [unknown], expected: `one of ${Object.keys(FACTS).join(', ')}` };
};

const CATALOG: Format = {
  title: 'a catalog',
  shape: mapOf(typeFacts),
  remedy: 'A catalog is a JSON object such as {"aws_subnet": {"forcesReplacement": ["vpc_id"]}}.',
};

export function catalogDocument(name: string, json: unknown): CatalogDocument {
  return { kind: 'catalog', name, catalog: checkShape<Catalog>(name, json, CATALOG) };
}

export function readCatalog(file: TextFile): CatalogDocument | null {
  const [only, ...others] = file.objects;
  if (!only || others.length > 0) return null;
  const hasFacts = Object.values(only).some(
    (entry) => isObject(entry) && Object.keys(FACTS).some((name) => name in entry),
  );
  return hasFacts ? catalogDocument(file.name, only) : null;
}
