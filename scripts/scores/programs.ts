/** Checks the prediction from an SDK program's preview against its recorded runs. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPlan } from '../../src/core';
import { readJson, type Inputs } from './cases';
import type { Check } from './check';
import { callDifferences, guaranteedOrder, runOf } from './order';
import type { RecordedRun } from './recorded-run';
import { brokenGuarantees, RUNS_FILE } from './runs';

const ENGINE = 'pulumi-native';
const FILES: Record<Inputs, string[]> = {
  'all files': ['pulumi-preview.json', 'pulumi-state.json', '../../runs/catalog.json'],
  'plan alone': ['pulumi-preview.json', '../../runs/catalog.json'],
};

export async function checkProgram(folder: string, inputs: Inputs): Promise<Check[]> {
  const runs = readJson<Record<typeof ENGINE, RecordedRun[]>>(folder, RUNS_FILE)[ENGINE];
  if (runs.some(({ succeeded }) => !succeeded)) return [];
  const paths = FILES[inputs]
    .flatMap((name) => [name, `${name}.gz`].map((one) => join(folder, one)))
    .filter(existsSync);
  const opened = await openPlan(paths.map((path, place) => ({ name: `file-${place}`, content: readFileSync(path) })));
  const order = guaranteedOrder(runOf((await opened.analyze()).json(), ENGINE));
  const calls = runs.flatMap(({ steps }) => callDifferences([...order.keys()], Object.keys(steps)));
  return [
    { measure: 'calls', engine: ENGINE, faults: [...new Set(calls)] },
    {
      measure: 'guarantees',
      engine: ENGINE,
      faults: [...new Set(runs.flatMap((run) => brokenGuarantees(order, run)))],
    },
  ];
}
