import { groupBy, own } from '../../src/core/base/collections';
import { snakeCase, squash } from '../../src/core/catalog/pulumi/spelling';
import { tableKey } from '../../src/core/catalog/pulumi/table';
import type { KnownType } from './known-types';
import { matchProperties } from './match-properties';
import type { Resource } from './resources';
import { MODULE_PREFIXES, STATED_TYPES } from './stated';

export interface TypeMatch {
  resource: Resource;
  known: KnownType;
  by: 'statement' | 'spelling' | 'likeness' | 'alias';
}

/** Most types have these, so they confirm nothing. */
const COMMON_ARGUMENTS = new Set(['name', 'region', 'project', 'location', 'resource_group_name']);

/** Matches the resources of a package's versions, the current one first. */
export function matchTypes(versions: Resource[][], types: KnownType[]): Map<string, TypeMatch> {
  const bySpelling = groupBy(types, ({ type }) => squash(type.slice(type.indexOf('_'))));
  const matches = new Map<string, TypeMatch>();
  const add = (resource: Resource, known: KnownType | undefined, by: TypeMatch['by']): void => {
    if (known && !matches.has(resource.token)) matches.set(resource.token, { resource, known, by });
  };
  const all = versions.flat();
  const isStated = ({ token }: Resource): boolean => statedType(token) !== undefined;

  for (const resource of all.filter(isStated)) {
    const known = types.find(({ type }) => type === statedType(resource.token));
    add(resource, known, 'statement');
  }
  for (const resource of all.filter((other) => !isStated(other))) {
    const candidates = spellingsOf(resource.token).flatMap((spelling) => bySpelling.get(spelling) ?? []);
    const known = candidates.find((candidate) => agrees(resource, candidate));
    add(resource, known, 'spelling');
  }

  // Only the current version's types are nearly all in the catalog: a removed one would take its successor's place.
  const current = versions[0] ?? [];
  const taken = new Set(current.map(({ token }) => matches.get(token)?.known));
  const free = types.filter((known) => !taken.has(known));
  const open = current.filter((resource) => !matches.has(resource.token) && !isStated(resource));
  for (const [resource, known] of mutuallyLikest(open, free)) add(resource, known, 'likeness');

  const declared = groupBy(all, ({ token }) => token);
  const direct = [...matches.values()];
  for (const { resource, known } of direct) {
    // A Kubernetes kind's aliases are its other API versions, whose shapes differ.
    for (const token of resource.token.startsWith('kubernetes:') ? [] : resource.aliases) {
      const earlier = declared.get(token)?.[0] ?? { ...resource, token };
      if (!isStated(earlier) && agrees(earlier, known)) add(earlier, known, 'alias');
    }
  }
  return matches;
}

function statedType(token: string): string | null | undefined {
  return own(STATED_TYPES, `${partsOf(token).pkg}:${tableKey(token)}`);
}

function partsOf(token: string): { pkg: string; module: string; version: string; name: string } {
  const [pkg = '', path = '', name = ''] = token.split(':');
  const [module = '', version = ''] = path.split('/');
  return { pkg, module, version, name };
}

/** What the type would be called, without its provider and underscores, the likeliest first. */
function spellingsOf(token: string): string[] {
  const { pkg, module, version, name } = partsOf(token);
  if (pkg === 'kubernetes') return [name + version, name, `${name}v1`].map(squash);
  if (module === 'index') return [squash(name).replace(new RegExp(`^${pkg}`), '')];
  const prefixes = own(MODULE_PREFIXES, `${pkg}:${module}`) ?? [module];
  return prefixes.map((prefix) => squash(prefix + name));
}

function tellingArguments(resource: Resource, known: KnownType): { reached: number; missed: number } {
  const { unreached } = matchProperties(resource, known);
  const telling = known.forcing.filter((name) => !COMMON_ARGUMENTS.has(name));
  const missed = telling.filter((name) => unreached.includes(name)).length;
  return { reached: telling.length - missed, missed };
}

function agrees(resource: Resource, known: KnownType): boolean {
  const { reached, missed } = tellingArguments(resource, known);
  return reached >= missed;
}

/** Pairs in which each is strictly the other's best, and the resource has every forcing argument of the type. */
function mutuallyLikest(resources: Resource[], types: KnownType[]): [Resource, KnownType][] {
  const pairs = resources.flatMap((resource) =>
    types.flatMap((known) => {
      const likeness = likenessOf(resource.token, known.type);
      if (likeness === 0) return [];
      const { unreached } = matchProperties(resource, known);
      if (known.forcing.length === 0 || known.forcing.some((name) => unreached.includes(name))) return [];
      return { resource, known, score: likeness + tellingArguments(resource, known).reached };
    }),
  );
  return pairs
    .filter((pair) =>
      pairs.every(
        (rival) =>
          rival === pair ||
          rival.score < pair.score ||
          (rival.resource !== pair.resource && rival.known !== pair.known),
      ),
    )
    .map(({ resource, known }) => [resource, known]);
}

/** The share of the type's letters that the token explains. 0 unless the type holds every word of the token's name. */
function likenessOf(token: string, type: string): number {
  const { pkg, module, name } = partsOf(token);
  // Every Kubernetes kind has the same forcing `metadata`, so properties cannot tell them apart.
  if (pkg === 'kubernetes') return 0;
  const letters = squash(type.slice(type.indexOf('_')));
  if (
    !snakeCase(name)
      .split('_')
      .every((word) => letters.includes(word))
  )
    return 0;
  const ofModule = letters.includes(module) && !squash(name).includes(module) ? module.length : 0;
  return (name.length + ofModule) / letters.length;
}
