import { resolve } from 'node:path';
import { Argument, program } from 'commander';
import { readCatalog, toFacts, writeCatalog, type TypeFacts } from './catalog-file';
import { briefly, explain } from './explain';
import { installProvider } from './install';
import { isIsolated, rerunIsolated } from './isolation';
import { withProvider } from './launch';
import { measureType } from './measure-type';
import type { Provider } from './plugin/provider';
import { PROVIDERS } from './providers';
import { countFields } from './schema';

const TYPES_PER_SAVE = 10;

interface Options {
  binary?: string;
  providerVersion?: string;
  type?: string[];
  onlyMissing?: boolean;
  verbose?: boolean;
}

type Types = Record<string, TypeFacts>;

function typesMeasuredBefore(name: string, version: string): Types {
  const catalog = readCatalog(name);
  if (catalog.version !== version) throw new Error(`--only-missing cannot add ${version} to ${catalog.version}.`);
  return catalog.types;
}

async function measureAndReport(provider: Provider, type: string, verbose: boolean): Promise<TypeFacts | undefined> {
  const started = performance.now();
  const result = await measureType(provider.resourceType(type));
  if ('error' in result) {
    console.log(`${type} is left out: ${briefly(result)}`);
    return undefined;
  }
  const milliseconds = Math.round(performance.now() - started);
  if (verbose) console.log([`${type} (${milliseconds} ms)`, ...result.map(explain)].join('\n'));
  return toFacts(result);
}

/** Takes small types first and saves as it goes, so that an interrupted run keeps most of its work. */
async function rewriteCatalog(provider: Provider, name: string, version: string, options: Options): Promise<void> {
  const types = options.onlyMissing ? typesMeasuredBefore(name, version) : {};
  const catalog = { provider: name, version, typesInProvider: provider.typeNames.length, types };
  const queue = provider.typeNames
    .filter((type) => !(type in types))
    .map((type) => ({ type, size: countFields(provider.resourceType(type).fields) }))
    .sort((a, b) => a.size - b.size);
  for (const [index, { type }] of queue.entries()) {
    const facts = await measureAndReport(provider, type, options.verbose ?? false);
    if (facts) types[type] = facts;
    if ((index + 1) % TYPES_PER_SAVE === 0) writeCatalog(catalog);
  }
  writeCatalog(catalog);
  const covered = Object.keys(types).length;
  console.log(`${name} ${version}: ${covered} of ${catalog.typesInProvider} types, ${provider.restarts} restarts`);
}

async function run(names: string[], options: Options): Promise<void> {
  if (names.length !== 1 && (options.binary || options.providerVersion || options.type)) {
    throw new Error('--binary, --provider-version and --type apply to one provider. Name exactly one.');
  }
  if (options.binary && !options.providerVersion) throw new Error('--binary needs --provider-version.');

  // Installing needs the network, so it comes before the isolation.
  const jobs = Object.entries(PROVIDERS)
    .filter(([name]) => names.length === 0 || names.includes(name))
    .map(([name, setup]) => {
      const version = options.providerVersion ?? setup.version;
      return { name, setup, version, binary: resolve(options.binary ?? installProvider(name, version)) };
    });
  if (!isIsolated()) {
    process.exitCode = rerunIsolated();
    return;
  }

  for (const { name, setup, version, binary } of jobs) {
    await withProvider(name, setup, binary, async (provider) => {
      if (!options.type) await rewriteCatalog(provider, name, version, options);
      for (const type of options.type ?? []) await measureAndReport(provider, type, true);
    });
  }
}

await program
  .name('catalog:measure')
  .description('Ask provider binaries which arguments force replacement, and rewrite the built-in catalog.')
  .addArgument(
    new Argument('[providers...]', 'the providers to measure; all by default').choices(Object.keys(PROVIDERS)),
  )
  .option('--provider-version <version>', 'another version than the one in scripts/catalog/providers.ts')
  .option('--binary <path>', "a provider binary to use in place of conda-forge's")
  .option('--type <types...>', 'print the results for these resource types only, and write nothing')
  .option('--only-missing', 'keep the types that the catalog has, and measure only the others')
  .option('--verbose', 'print the result for every argument')
  .action(run)
  .parseAsync()
  .catch((error: Error) => program.error(error.message));
