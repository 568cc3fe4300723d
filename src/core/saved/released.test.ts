/** Files and links that released versions wrote. They are never written again, and must open for ever. */
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { analyze } from '../describe/analysis';
import { findDataElement, writeDataElement } from '../input/formats/export';
import { readFiles } from '../input/read';
import { openInvestigation } from '../investigation';
import { FIXTURES } from '../testing/fixtures';
import { encodeSaved } from './encode';
import { fingerprintOf } from './fingerprint';
import { redact } from './redact';

const stored = (name) => readFileSync(`${FIXTURES}/saved/format-1/${name}.html`, 'utf8');
const dataOf = (html) => JSON.parse(gunzipSync(Buffer.from(findDataElement(html).base64, 'base64')));
const open = async (html) => openInvestigation(await readFiles([{ name: 'saved.html', bytes: Buffer.from(html) }], {}));
const stepCount = (run) => run.steps.filter(({ op }) => op !== 'join').length;

test.each([
  ['modules-and-export', [147, 147], 'b1fdc817c34d'],
  ['values-dropped', [11, 7], 'a92de3433bac'],
  ['log-alone', [11], '5dc9fc58d0e1'],
  ['experiment', [4, 4], 'd34ad5ac9990'],
  ['incident-with-notes', [15, 15], 'b83a5e2df426'],
  ['guess-answered', [11, 11], 'a92de3433bac'],
])('%s opens whole, and its links still fit', async (name, steps, fingerprint) => {
  const investigation = await open(stored(name));
  const { model, saved } = investigation;
  const { runs, sides } = analyze(model, saved.settings);
  expect(sides.map((side) => stepCount(runs[side]))).toEqual(steps);
  expect(fingerprintOf(model)).toBe(fingerprint);

  const again = await encodeSaved(await redact(investigation, saved, { dropValues: false }));
  expect(dataOf(again)).toMatchObject(dataOf(stored(name)));
});

test('facts that a file lacks are not recorded, rather than empty', async () => {
  const data = dataOf(stored('incident-with-notes'));
  delete data.model.names.keptNames;
  const { model, saved } = await open(writeDataElement(1, gzipSync(JSON.stringify(data)).toString('base64')));
  expect(model.notRecorded).toContain('keptNames');
  expect(analyze(model, saved.settings).uncertainties.map(({ id }) => id)).toContain('not-recorded');
});

test('a file that lacks the steps of actions still lends its settings to its plan', async () => {
  const plan = JSON.parse(readFileSync(`${FIXTURES}/runs/same-value-cbd/plan.json`, 'utf8'));
  plan.action_invocations = [{ address: 'action.lab_notify.team', invoke_action_trigger: {} }];
  const files = [
    { name: 'saved.html', bytes: Buffer.from(stored('experiment')) },
    { name: 'plan.json', bytes: Buffer.from(JSON.stringify(plan)) },
  ];
  const { saved } = await openInvestigation(await readFiles(files, {}));
  expect(saved.settings).toEqual((await open(stored('experiment'))).saved.settings);
});
