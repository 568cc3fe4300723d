import { unique } from '../../src/core/base/collections';
import { plainType } from '../../src/core/catalog/naming';
import { TRAIT_GROUPS, traitsOf } from '../../src/core/catalog/traits';
import type { Traits } from '../../src/core/model/type-facts';
import { readCatalog } from '../catalog/catalog-file';
import { UNMEASURED_TYPES } from './unmeasured';

export interface KnownType {
  type: string;
  /** The catalog has its forcing facts. */
  measured: boolean;
  /** The top-level arguments that force replacement or hold a path that does. */
  forcing: string[];
  /** Every path that the catalog or the traits mention. */
  paths: string[];
}

/** The measured types of a provider, and those that only the traits or the list of unmeasured types name. */
export function knownTypes(provider: string): KnownType[] {
  const measured = readCatalog(provider).types;
  // The traits leave out a version suffix, so such a key need not be a type.
  const plain = new Set(Object.keys(measured).map(plainType));
  const described = [...TRAIT_GROUPS.flatMap(({ types }) => Object.keys(types)), ...UNMEASURED_TYPES].filter(
    (type) => type.startsWith(`${provider}_`) && !plain.has(type),
  );
  return unique([...Object.keys(measured), ...described]).map((type) => {
    const { forcesReplacement = [], undecided = [] } = measured[type] ?? {};
    return {
      type,
      measured: type in measured,
      forcing: unique(forcesReplacement.map((path) => path.replace(/\..*/, ''))),
      paths: unique([...forcesReplacement, ...undecided, ...pathsIn(traitsOf({}, type))]),
    };
  });
}

function pathsIn(traits: Traits): string[] {
  const keyed = [traits.livesIn, traits.needs, ...(traits.guards ?? []).flatMap(({ when, unless }) => [when, unless])];
  return [
    traits.name,
    traits.generatedName,
    traits.unique,
    traits.exclusive,
    traits.blocksDeleteOf,
    traits.allowsDeleteOf,
    traits.spellings?.flatMap((spelling) => spelling.match(/(?<=\{)[\w.]+(?=\})/g) ?? []),
    ...keyed.map((record) => Object.keys(record ?? {})),
  ].flatMap((paths) => paths ?? []);
}
