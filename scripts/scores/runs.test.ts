/** Each measure must notice a recording that contradicts the prediction. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkName, misses } from './check';
import { checkRuns, RUNS_FILE } from './runs';
import { scoreTables } from './table';

const RUNS = join(import.meta.dirname, '../../fixtures/runs');
const OPS = { '-': 'delete', '+': 'create' };

/** A run that made calls such as `-b +a` one after the other. */
function serial(calls, fields = {}) {
  const steps = calls.split(' ').map(([sign, name], tick) => [`${OPS[sign]} lab_thing.${name}`, [tick, tick + 1]]);
  return { succeeded: true, steps: Object.fromEntries(steps), ...fields };
}

/** The prediction is `-b +a +b -a` on OpenTofu and `+a -a` on Pulumi. */
function checkFoundingCase(pulumi) {
  const scratch = mkdtempSync(join(tmpdir(), 'planwalk-scores-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const folder = join(scratch, 'case');
  cpSync(join(RUNS, 'same-value-cbd'), folder, { recursive: true });
  writeFileSync(join(folder, RUNS_FILE), JSON.stringify({ opentofu: [serial('-b +a +b -a')], 'pulumi-hcl': pulumi }));
  return checkRuns(folder, 'all files');
}

const failed = (calls) => serial(calls, { succeeded: false, fail: 'create lab_thing.a' });

test.each([
  ['the predicted runs', [serial('+a -a'), failed('+a')], []],
  ['another order', [serial('-a +a')], ['guarantees', 'explained', 'starts, run 1', 'divergences']],
  ['further calls', [serial('+a -a -b +b')], ['calls', 'explained', 'starts, run 1', 'divergences']],
  ['a call after the failure', [serial('+a -a'), failed('+a -a')], ['failures, run 2']],
])('a recording of %s', async (_, pulumi, expected) => {
  const missed = misses(await checkFoundingCase(pulumi));
  expect(missed.map((miss) => checkName(miss).replace('pulumi-hcl ', ''))).toEqual(expected);
});

test('a change that an engine refused is not scored', async () => {
  expect(await checkFoundingCase([serial('+a', { succeeded: false })])).toEqual([]);
});

test('the table counts the checks without a fault', async () => {
  const checks = await checkFoundingCase([serial('+a -a'), serial('-a +a')]);
  const [byEngine] = scoreTables({ 'all files': checks, 'plan alone': [] });
  expect(byEngine).toContain('| Runs with every start time right | 1 of 1 | 0 of 0 | 1 of 2 | 0 of 0 |');
});
