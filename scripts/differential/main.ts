/** Plans changes with the real engine. Its apply graph is compared with Planwalk's, from the plan, from the sources alone, and with each fix made. */
import { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openPlan } from '../../src/core';
import { callsOf, runOf } from '../scores/order';
import { differences } from './compare';
import { randomChange } from './configuration';
import { applied, type Planned } from './engine';
import { tryFixes } from './fixes';
import { HAZARDS, type Hazard } from './hazards';
import { filesWithFix } from './patch';
import { Random } from './random';
import { sourcesDifferences } from './sources';

const options = new Command('differential')
  .option('--count <n>', 'how many changes to try', Number, 50)
  .option('--seed <n>', 'the seed of the first; the rest count up from it', Number, 1)
  .option('--fixes <n>', 'how many fixes to try on each', Number, 2)
  .option('--engine <program>', 'tofu, terraform, or a path to either', 'tofu')
  .parse()
  .opts<{ count: number; seed: number; fixes: number; engine: string }>();

const seeded = Array.from({ length: options.count }, (_, index): Hazard => {
  const seed = options.seed + index;
  return { title: `seed ${seed}`, kinds: [], traits: { serves: true }, change: randomChange(new Random(seed)) };
});

let [failed, steps, cycles, fixes] = [0, 0, 0, 0];
for (const { title, kinds, traits, change, counted } of [...HAZARDS, ...seeded]) {
  const folder = mkdtempSync(join(tmpdir(), 'planwalk-differential-'));
  const plan = applied(options.engine, folder, change.before);
  const planned = plan(change.after);
  const report = (await (await openPlan(planned.files)).analyze()).json();
  const run = runOf(report, 'opentofu');
  const planWith = (hcl: string): Planned => plan(filesWithFix(change.after, hcl, counted));
  const trials = await tryFixes(planned, planWith, traits, kinds.length ? undefined : options.fixes);
  const offered = trials.flatMap(({ edits }) => edits.map(({ kind }) => kind));
  const found = [
    ...report.warnings,
    ...differences(run, planned.graph),
    ...(await sourcesDifferences(change, report, planned.graph)),
    ...kinds.filter((kind) => !offered.includes(kind)).map((kind) => `no ${kind} fix is offered`),
    ...trials.flatMap((trial) => trial.differences),
  ];
  steps += callsOf(run).length;
  fixes += trials.length;
  if (planned.graph === null) cycles++;
  if (found.length) {
    failed++;
    console.log(`The engine differs on ${title}; its files are in ${folder}\n  ${found.slice(0, 5).join('\n  ')}`);
  } else {
    rmSync(folder, { recursive: true });
  }
}
console.log(`Compared ${steps} steps and ${fixes} fixes; ${cycles} of the plans were cyclic.`);
console.log(`differential: ${HAZARDS.length + options.count - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
