import { program } from 'commander';
import { compareChange, type Comparison, type Agreement } from './agreement';
import { readCatalog, type ProviderCatalog } from './catalog-file';
import { readPlans } from './plan-files';
import { PROVIDERS } from './providers';

type Finding = Comparison & { file: string };

const AGREEMENTS: Agreement[] = ['agrees', 'undecided', 'disagrees', 'type not in the catalog'];
const HEADINGS = { forces: 'Entries of replace_paths', spares: 'Paths changed by an update in place' };

const nameOf = ({ type, path }: Comparison): string => `${type}.${path}`;

function printCoverage(catalogs: ProviderCatalog[]): void {
  for (const { provider, version, typesInProvider, types } of catalogs) {
    const facts = Object.values(types);
    const share = ((100 * facts.length) / typesInProvider).toFixed(1);
    const forcing = facts.flatMap((entry) => entry.forcesReplacement).length;
    const undecided = facts.flatMap((entry) => entry.undecided ?? []).length;
    console.log(
      `${provider} ${version}: ${facts.length} of ${typesInProvider} types (${share}%), ` +
        `${forcing} forcing paths, ${undecided} undecided`,
    );
  }
}

function printAgreement(heading: string, findings: Finding[]): void {
  console.log(`\n${heading}: ${findings.length} (${new Set(findings.map(nameOf)).size} distinct)`);
  for (const agreement of AGREEMENTS) {
    const matching = findings.filter((finding) => finding.agreement === agreement);
    const examples = new Map(matching.map((finding) => [nameOf(finding), finding.file]));
    console.log(`  ${agreement}: ${matching.length} (${examples.size} distinct)`);
    if (agreement !== 'agrees') for (const [name, file] of examples) console.log(`    ${name} in ${file}`);
  }
}

function run(paths: string[]): void {
  const catalogs = Object.keys(PROVIDERS).map(readCatalog);
  const types = new Map(catalogs.flatMap((catalog) => Object.entries(catalog.types)));
  const plans = paths.flatMap(readPlans);
  const changes = plans
    .flatMap(({ file, changes }) => changes.map((change) => ({ ...change, file })))
    .filter(({ mode, type }) => mode !== 'data' && Object.hasOwn(PROVIDERS, type.split('_')[0] ?? ''));
  const findings = changes.flatMap((change) =>
    compareChange(change, types.get(change.type)).map((comparison) => ({ ...comparison, file: change.file })),
  );

  printCoverage(catalogs);
  const used = [...new Set(changes.map(({ type }) => type))].sort();
  const missing = used.filter((type) => !types.has(type));
  console.log(`\n${plans.length} plans use ${used.length} types of these providers.`);
  if (missing.length > 0) console.log(`Not in the catalog: ${missing.join(', ')}`);
  for (const side of ['forces', 'spares'] as const) {
    printAgreement(
      HEADINGS[side],
      findings.filter(({ planSays }) => planSays === side),
    );
  }
  if (findings.some(({ agreement }) => agreement === 'disagrees')) process.exitCode = 2;
}

try {
  program
    .name('catalog:check')
    .description('Compare the built-in catalog with real plans. Exits with 2 when they disagree.')
    .argument('[paths...]', 'plan JSON files, gzipped or not, and folders that hold some')
    .action(run)
    .parse();
} catch (error) {
  program.error((error as Error).message);
}
