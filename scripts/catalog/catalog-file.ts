import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isWithin } from '../../src/core/base/paths';
import type { Measurement } from './measure-type';
import { isBlock } from './schema';
import type { Forcing } from './forcing';

export interface TypeFacts {
  forcesReplacement: string[];
  undecided?: string[];
  blocks?: string[];
}

export interface ProviderCatalog {
  provider: string;
  version: string;
  typesInProvider: number;
  types: Record<string, TypeFacts>;
}

export function toFacts(measurements: Measurement[]): TypeFacts {
  const pathsWith = (...wanted: Forcing[]): string[] =>
    measurements
      .filter(({ forcing }) => wanted.includes(forcing))
      .map(({ field }) => field.path)
      .sort();
  const forcesReplacement = pathsWith('forces');
  const undecided = pathsWith('conditional', 'unmeasured');
  const blocks = measurements
    .map(({ field }) => field)
    .filter((field) => !field.parent && isBlock(field) && forcesReplacement.some((path) => isWithin(path, field.path)))
    .map((field) => field.path)
    .sort();
  return { forcesReplacement, ...(undecided.length > 0 && { undecided }), ...(blocks.length > 0 && { blocks }) };
}

/** JSON with one type on each line, so that the difference between two versions reads well. */
export function formatCatalog({ types, ...header }: ProviderCatalog): string {
  const lines = Object.keys(types)
    .sort()
    .map((type) => `${JSON.stringify(type)}:${JSON.stringify(types[type])}`);
  return `${JSON.stringify(header).slice(0, -1)},"types":{\n${lines.join(',\n')}\n}}\n`;
}

const fileOf = (provider: string): string =>
  fileURLToPath(new URL(`../../src/core/catalog/data/${provider}.json`, import.meta.url));

export const readCatalog = (provider: string): ProviderCatalog =>
  JSON.parse(readFileSync(fileOf(provider), 'utf8')) as ProviderCatalog;

export const writeCatalog = (catalog: ProviderCatalog): void =>
  writeFileSync(fileOf(catalog.provider), formatCatalog(catalog));
