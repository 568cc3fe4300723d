/** Plans random changes with the real engine, and compares its apply graph with Planwalk's. */
import { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openPlan } from '../../src/core';
import { callsOf, runOf } from '../scores/order';
import { differences } from './compare';
import { randomChange } from './configuration';
import { planChange } from './engine';
import { Random } from './random';

const options = new Command('differential')
  .option('--count <n>', 'how many changes to try', Number, 50)
  .option('--seed <n>', 'the seed of the first; the rest count up from it', Number, 1)
  .option('--engine <program>', 'tofu, terraform, or a path to either', 'tofu')
  .parse()
  .opts<{ count: number; seed: number; engine: string }>();

let failed = 0;
let steps = 0;
let cycles = 0;
for (let seed = options.seed; seed < options.seed + options.count; seed++) {
  const folder = mkdtempSync(join(tmpdir(), `planwalk-differential-${seed}-`));
  const { files, graph } = planChange(options.engine, folder, randomChange(new Random(seed)));
  const report = (await (await openPlan(files)).analyze()).json();
  const run = runOf(report, 'opentofu');
  const found = [...report.warnings, ...differences(run, graph)];
  steps += callsOf(run).length;
  if (graph === null) cycles++;
  if (found.length) {
    failed++;
    console.log(`Seed ${seed} differs; its files are in ${folder}\n  ${found.slice(0, 5).join('\n  ')}`);
  } else {
    rmSync(folder, { recursive: true });
  }
}
console.log(`Compared ${steps} steps; ${cycles} of the plans were cyclic.`);
console.log(`differential: ${options.count - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
