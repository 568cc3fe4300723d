/** Matches what Pulumi calls things to what the plan calls them. */
import { moduleSteps, parseAddress } from '../../base/address';
import { groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';

/** `type` is the resource's own, without its parents'. */
export function parseUrn(urn: string): { type: string; name: string } | null {
  // A name can hold `::` inside a quoted key, so it is all that follows the third.
  const [, types, name] = /^urn:pulumi:.*?::.*?::(.*?)::(.*)$/s.exec(urn) ?? [];
  if (types === undefined || name === undefined) return null;
  return { type: types.slice(types.lastIndexOf('$') + 1), name };
}

/** pulumi-hcl names a module instance by its address without `module.`. */
export function pulumiModuleName(moduleAddress: string): string {
  let start = 0;
  return moduleSteps(moduleAddress)
    .map(({ address }) => {
      const step = address.slice(start + 'module.'.length);
      start = address.length + 1;
      return step;
    })
    .join('.');
}

/** A resource's name drops its type too, so it is unique only together with the type. */
function identityOf(address: string): string | null {
  const parsed = parseAddress(address);
  if (parsed?.mode !== 'managed') return null;
  const module = pulumiModuleName(parsed.moduleAddress);
  const name = address.slice((module ? parsed.moduleAddress.length + 1 : 0) + parsed.type.length + 1);
  return `${squash(parsed.type)} ${module ? `${module}.` : ''}${name}`;
}

function squash(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

function terraformType(pulumiType: string): string {
  if (pulumiType === 'pulumi:index:Stash') return 'terraformdata';
  const parts = pulumiType.split(':');
  return squash(`${parts[0]}${parts.at(-1)}`);
}

/** The live instance that each URN names, under its present address or the one it moved from. */
export function matchPulumiResources(
  model: Pick<Model, 'instances'>,
  resources: readonly { urn: string; type: string }[],
): Map<string, InstanceId> {
  const byIdentity = new Map<string | null, InstanceId>();
  for (const moved of [false, true]) {
    model.instances.forEach(({ address, previousAddress, deposed }, id) => {
      const known = moved ? previousAddress : address;
      if (known !== undefined && deposed === undefined) byIdentity.set(identityOf(known), id);
    });
  }
  const matches = new Map<string, InstanceId>();
  for (const { urn, type } of resources) {
    const id = byIdentity.get(`${terraformType(type)} ${parseUrn(urn)?.name}`);
    if (id !== undefined) matches.set(urn, id);
  }
  return matches;
}

/** Finds the plan's name for a Pulumi property, which is in camel case and, for a list, in the plural. */
export type PropertyMatcher = (property: string) => string | undefined;

export function propertyMatcher(names: readonly string[]): PropertyMatcher {
  const bySpelling = groupBy(names, squash);
  return (property) => singulars(squash(property)).flatMap((spelling) => bySpelling.get(spelling) ?? [])[0];
}

function singulars(word: string): string[] {
  return [
    word,
    word.replace(/s$/, ''),
    word.replace(/es$/, ''),
    word.replace(/ies$/, 'y'),
    word.replace(/ices$/, 'ex'),
  ];
}
