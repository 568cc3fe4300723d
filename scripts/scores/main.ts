/** Scores the engines against folders of recordings. */
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { casesWith, INPUTS, type Inputs } from './cases';
import { checkName, misses, type Check } from './check';
import { checkGraph, GRAPH_FILE } from './graphs';
import { checkProgram } from './programs';
import { checkRuns, RUNS_FILE } from './runs';
import { scoreTables } from './table';

const KINDS = [
  {
    file: RUNS_FILE,
    checkCase: (folder: string, inputs: Inputs) =>
      (existsSync(join(folder, 'plan.json')) ? checkRuns : checkProgram)(folder, inputs),
  },
  { file: GRAPH_FILE, checkCase: checkGraph },
];

const program = new Command('scores')
  .argument('<folders...>', 'laid out like fixtures/runs, fixtures/native or fixtures/graphs')
  .option('--misses', 'also print each check that fails, and why')
  .parse();
const options = program.opts<{ misses?: true }>();

const cases = program.args.flatMap((folder) => {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) program.error(`${folder} is not a folder.`);
  const found = KINDS.flatMap(({ file, checkCase }) =>
    casesWith(folder, file).map((name) => ({ path: join(folder, name), checkCase })),
  );
  if (found.length === 0) program.error(`No folder in ${folder} has a ${RUNS_FILE} or an ${GRAPH_FILE}.`);
  return found;
});

const checks: Record<Inputs, Check[]> = { 'all files': [], 'plan alone': [] };
const unscored = new Set<string>();
for (const inputs of INPUTS) {
  for (const { path, checkCase } of cases) {
    const found = await checkCase(path, inputs).catch((error: unknown) =>
      program.error(`${path} cannot be scored. ${String(error)}`),
    );
    checks[inputs].push(...found);
    if (found.length === 0) unscored.add(path);
    for (const miss of options.misses ? misses(found) : []) {
      console.log(`${path}, ${inputs}, ${checkName(miss)}: ${miss.faults.join('; ')}`);
    }
  }
}
for (const path of unscored) console.log(`${path} is not scored, because an engine refused it or failed by itself.`);
console.log(`\n${scoreTables(checks).join('\n\n')}`);
