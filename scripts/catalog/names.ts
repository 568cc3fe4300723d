/** Rewrites the names of AWS's arguments and attributes from the output of `tofu providers schema -json`. */
import { program } from 'commander';
import { readFileSync, writeFileSync } from 'node:fs';
import type { PackedNames } from '../../src/core/catalog/names';

interface Schema {
  attributes?: Record<string, { required?: boolean; optional?: boolean }>;
  block_types?: Record<string, unknown>;
}

type ProviderSchemas = Record<string, { resource_schemas: Record<string, { block: Schema }> }>;

function pack({ attributes = {}, block_types: blocks = {} }: Schema): PackedNames {
  // The older plugin SDK declares every `id` optional, although nobody may set it.
  const kindOf = (name: string): string =>
    attributes[name]?.required ? 'required' : attributes[name]?.optional && name !== 'id' ? 'optional' : 'computed';
  const ofKind = (kind: string): string =>
    Object.keys(attributes)
      .filter((name) => kindOf(name) === kind)
      .join(' ');
  return [ofKind('required'), ofKind('optional'), Object.keys(blocks).join(' '), ofKind('computed')];
}

const [path, version] = program.name('catalog:names').arguments('<schema.json> <provider-version>').parse().args;
const { provider_schemas: providers } = JSON.parse(readFileSync(path!, 'utf8')) as {
  provider_schemas: ProviderSchemas;
};
const [, aws] = Object.entries(providers).find(([source]) => source.endsWith('/aws')) ?? [];
if (!aws) program.error('The schema lacks the AWS provider.');
const lines = Object.entries(aws!.resource_schemas).map(
  ([type, { block }]) => `${JSON.stringify(type)}:${JSON.stringify(pack(block))}`,
);
writeFileSync(
  new URL('../../src/core/catalog/data/aws-names.json', import.meta.url),
  `{"version":${JSON.stringify(version)},"types":{\n${lines.join(',\n')}\n}}\n`,
);
