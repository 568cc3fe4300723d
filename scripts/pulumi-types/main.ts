import { program } from 'commander';
import { groupBy, unique } from '../../src/core/base/collections';
import { downloadPackage } from './download';
import { knownTypes } from './known-types';
import { matchProperties } from './match-properties';
import { matchTypes, type TypeMatch } from './match-types';
import { PACKAGES, type PulumiPackage } from './packages';
import { readResources } from './resources';
import { writeTable } from './table-file';

const share = (part: number, whole: number): string => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;

function unreachedForcing({ resource, known }: TypeMatch): string[] {
  const { unreached } = matchProperties(resource, known);
  return known.forcing.filter((name) => unreached.includes(name)).map((name) => `${known.type}.${name}`);
}

function generate(pkg: PulumiPackage, verbose: boolean): void {
  const versions = pkg.versions.map((version) => readResources(downloadPackage(pkg.name, version)));
  const types = knownTypes(pkg.provider);
  const matches = matchTypes(versions, types);
  const current = versions[0] ?? [];
  const mapped = current.flatMap(({ token }) => matches.get(token) ?? []);
  const forcing = unique(mapped.map(({ known }) => known)).flatMap((known) => known.forcing).length;
  const ofType = [...groupBy(mapped, ({ known }) => known).values()].map((group) => group.map(unreachedForcing));
  const unreached = ofType.flatMap(([first = [], ...rest]) =>
    first.filter((path) => rest.every((other) => other.includes(path))),
  );
  const methods = [...groupBy(matches.values(), ({ by }) => by)].map(([by, { length }]) => `${length} by ${by}`);

  console.log(`${pkg.name} ${pkg.versions[0]}: ${share(mapped.length, current.length)} tokens,`);
  console.log(`    ${share(mapped.filter(({ known }) => known.measured).length, current.length)} to a measured type`);
  console.log(`  with ${matches.size - mapped.length} older tokens: ${methods.join(', ')}`);
  console.log(`  forcing top-level paths reached: ${share(forcing - unreached.length, forcing)} of the mapped types,`);
  console.log(`    ${share(forcing - unreached.length, types.flatMap((known) => known.forcing).length)} of all types`);
  if (verbose) {
    const tokens = unique(versions.flat().map(({ token }) => token));
    for (const token of tokens.filter((other) => !matches.has(other))) console.log(`  unmapped ${token}`);
    for (const { resource, known, by } of mapped) {
      if (by === 'likeness') console.log(`  by likeness ${resource.token} ${known.type}`);
    }
    for (const path of unreached) console.log(`  unreached ${path}`);
  }

  if (mapped.length > 0 && mapped.length >= pkg.leastShare * current.length) writeTable(pkg, [...matches.values()]);
  else {
    console.error(
      `Too few of ${pkg.name}'s tokens are mapped, so its table was not written. --verbose lists the rest.`,
    );
    process.exitCode = 1;
  }
}

program
  .description("Generates the tables from Pulumi's type tokens to the catalog's types, and prints their coverage.")
  .option('--verbose', 'list the unmapped tokens, the matches by likeness and the unreached paths')
  .action(({ verbose = false }: { verbose?: boolean }) => PACKAGES.forEach((pkg) => generate(pkg, verbose)))
  .parse();
