import { writeFileSync } from 'node:fs';
import { tableKey, type TableEntry } from '../../src/core/catalog/pulumi/table';
import { matchProperties } from './match-properties';
import type { TypeMatch } from './match-types';
import type { PulumiPackage } from './packages';

/** JSON with one type on each line, so that the difference between two versions reads well. */
export function formatTable(versions: string[], matches: TypeMatch[]): string {
  const lines = matches.map(({ resource, known }) => {
    const { renamed } = matchProperties(resource, known);
    const entry: TableEntry = Object.keys(renamed).length > 0 ? { type: known.type, renamed } : known.type;
    return `${JSON.stringify(tableKey(resource.token))}:${JSON.stringify(entry)}`;
  });
  return `{"versions":${JSON.stringify(versions)},"types":{\n${lines.sort().join(',\n')}\n}}\n`;
}

export function writeTable({ name, versions }: PulumiPackage, matches: TypeMatch[]): void {
  const file = new URL(`../../src/core/catalog/pulumi/data/${name}.json`, import.meta.url);
  writeFileSync(file, formatTable(versions, matches));
}
