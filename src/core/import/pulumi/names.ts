/** Matches what Pulumi calls things to what the plan calls them. */
import { moduleSteps, parseAddress } from '../../base/address';
import { groupBy } from '../../base/collections';
import { parseUrn } from '../../base/urn';
import { squash } from '../../catalog/pulumi/spelling';
import { loadBridgedTypes } from '../../catalog/pulumi/types';
import type { Document, PulumiStateDocument } from '../../input/documents';
import type { PulumiLogDocument } from '../../input/logs/log';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';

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

/** Looks up Terraform's name for the type of each Pulumi resource. */
export async function withCatalogTypes(documents: Document[]): Promise<Document[]> {
  const isPulumis = (one: Document): one is PulumiLogDocument | PulumiStateDocument =>
    one.kind === 'pulumi-log' || one.kind === 'pulumi-state';
  const bridged = await loadBridgedTypes(
    documents.filter(isPulumis).flatMap(({ resources }) => resources.map(({ type }) => type)),
  );
  return documents.map((one) =>
    isPulumis(one)
      ? ({
          ...one,
          resources: one.resources.map((resource) => ({ ...resource, catalogType: bridged.get(resource.type)?.type })),
        } as Document)
      : one,
  );
}

/** A type that no table lists may still spell Terraform's, with its service: `acme:dns/zone:Zone` for `acme_dns_zone`. */
function terraformType({ type, catalogType }: { type: string; catalogType?: string }): string {
  if (catalogType !== undefined) return squash(catalogType);
  const [provider, module = '', name] = type.split(':');
  const service = module.split('/')[0];
  return squash(`${provider}${service === 'index' ? '' : service}${name}`);
}

/** The live instance that each URN names, under its present address or the one it moved from. */
export function matchPulumiResources(
  model: Pick<Model, 'instances'>,
  resources: readonly { urn: string; type: string; catalogType?: string }[],
): Map<string, InstanceId> {
  const byIdentity = new Map<string | null, InstanceId>();
  for (const moved of [false, true]) {
    model.instances.forEach(({ address, previousAddress, deposed }, id) => {
      const known = moved ? previousAddress : address;
      if (known !== undefined && deposed === undefined) byIdentity.set(identityOf(known), id);
    });
  }
  const matches = new Map<string, InstanceId>();
  for (const resource of resources) {
    const { urn } = resource;
    const id = byIdentity.get(`${terraformType(resource)} ${parseUrn(urn)?.name}`);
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
