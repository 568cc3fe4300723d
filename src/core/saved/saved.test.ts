import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { hclWasm } from '../../cli/hcl-wasm';
import { analyze, shownRun } from '../describe/analysis';
import { jsonReport } from '../describe/reports/json';
import { postmortem } from '../describe/reports/postmortem';
import { chooseDocuments } from '../input/choose';
import { findDataElement, writeDataElement } from '../input/formats/export';
import { readFiles } from '../input/read';
import { openInvestigation } from '../investigation';
import { EMPTY_NOTEBOOK } from '../model/notebook';
import { DEFAULT_SETTINGS } from '../model/settings';
import { MOST_UNPACKED_MEGABYTES } from './decode';
import { encodeSaved } from './encode';
import { FORMAT_VERSION } from './format';
import { AS_IT_IS } from './mask-model';
import { redact } from './redact';
import { toSaved } from './to-saved';

const FIXTURES = new URL('../../../fixtures/', import.meta.url);
const COLLISION = 'aws/failed-apply-name-collision';
const WORK = { settings: DEFAULT_SETTINGS, notebook: EMPTY_NOTEBOOK, view: null };
const INPUTS = /^(plan\.json|tfplan|after-state\.json|apply\.jsonl|pulumi-(state\.json|up\.jsonl))(\.gz)?$/;

const stored = (path) => ({ name: path.split('/').at(-1), bytes: readFileSync(new URL(path, FIXTURES)) });
const textFile = (name, text) => ({ name, bytes: Buffer.from(text) });
const open = async (...files) => openInvestigation(chooseDocuments(await readFiles(files, { hclWasm })));
const reopen = (html) => open(textFile('export.html', html));
const decoded = (html) => gunzipSync(Buffer.from(findDataElement(html).base64, 'base64')).toString();
const packed = (data, version = 1) => writeDataElement(version, gzipSync(data).toString('base64'));

function filesOf(folder) {
  const names = readdirSync(new URL(folder, FIXTURES)).filter((name) => INPUTS.test(name));
  return names.map((name) => stored(`${folder}/${name}`));
}

async function exported(investigation, dropValues = false, work = WORK) {
  return encodeSaved(await redact(investigation, work, { dropValues }));
}

/** A `moved` key is a value, so an export without values cannot offer it. */
function withFlagsOnly({ fixes, ...claim }) {
  return { ...claim, fixes: fixes.map(({ flags }) => flags).filter((flags) => !/\["/.test(flags.at(-1))) };
}

/** All that an analysis concludes, without the sentences that may quote a value. */
function conclusions(model) {
  const analysis = analyze(model, DEFAULT_SETTINGS);
  const { findings, ...report } = jsonReport(analysis);
  return {
    report: { ...report, divergences: report.divergences.map(withFlagsOnly) },
    findings: findings.map(({ message: _message, evidence: _evidence, remedy: _remedy, ...rest }) =>
      withFlagsOnly(rest),
    ),
    verdict: [analysis.verdict.tone, analysis.verdict.basis],
    guesses: analysis.guesses.map(({ id, answer }) => [id, answer]),
    shown: analysis.sides.map((side) => shownRun(analysis, side).steps),
  };
}

const AWS_CASES = readdirSync(new URL('aws', FIXTURES))
  .map((name) => `aws/${name}`)
  .filter((folder) => readdirSync(new URL(folder, FIXTURES)).some((name) => name.startsWith('plan.json')));

describe.each(AWS_CASES)('the export of %s', (folder) => {
  it('holds no secret, and gives the same analysis with or without values', async () => {
    const original = await open(...filesOf(folder));
    const [full, bare] = [await exported(original), await exported(original, true)];
    expect(decoded(full)).not.toContain('fake-');
    expect(decoded(bare)).not.toMatch(/fake-|arn:aws|123456789012|\b(vpc|subnet|sg|i)-[\da-f]{8}/);
    expect(postmortem(analyze(original.model, DEFAULT_SETTINGS), EMPTY_NOTEBOOK)).not.toContain('fake-');

    const [reopened, reopenedBare] = [await reopen(full), await reopen(bare)];
    expect(toSaved(reopened.model, AS_IT_IS)).toEqual(toSaved(original.model, AS_IT_IS));
    expect(conclusions(reopened.model)).toEqual(conclusions(original.model));
    expect(conclusions(reopenedBare.model)).toEqual(conclusions(original.model));
    for (const id of [...original.model.instances.keys()].slice(0, 100)) {
      expect(reopened.details.valuesOf(id, true)).toEqual(original.details.valuesOf(id, false));
      expect(reopened.details.sourceOf(id, true)).toEqual(original.details.sourceOf(id, false));
      expect(reopenedBare.details.valuesOf(id, true)).toEqual([]);
    }
  });
});

it('hides a secret that a log or a note repeats', async () => {
  const log = stored(`${COLLISION}/apply.jsonl`)
    .bytes.toString()
    .replaceAll('already exists', 'saw fake-token-for-tests');
  const original = await open(stored(`${COLLISION}/plan.json`), textFile('apply.jsonl', log));
  const note = { id: 'n', text: 'Rotate fake-token-for-tests', hcl: 'a = "fake-token-for-tests"' };
  const notebook = { title: 'fake-token-for-tests', summary: 'fake-token-for-tests', notes: [note] };
  const data = decoded(await exported(original, false, { ...WORK, notebook }));
  expect(data).not.toContain('fake-');
  expect(data).toContain('saw (sensitive)');
  expect(data).toContain('Rotate (sensitive)');
});

it.each(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))(
  'opens a stored file of format %i',
  async (version) => {
    const { model, details, saved } = await open(stored(`saved/format-${version}.html`));
    expect(saved.notebook.title).toBe('The name collision');
    expect(saved.notebook.notes.map(({ id }) => id)).toEqual(['first', 'second']);
    expect(saved.settings.parallelism).toBe(4);
    expect(saved.view.selection).toEqual({ kind: 'instance', instance: 1 });

    const parameter = model.instances.findIndex(({ address }) => address.startsWith('aws_ssm_parameter.'));
    expect(details.valuesOf(parameter, true)).toContainEqual(
      expect.objectContaining({ path: 'value', before: '(sensitive)' }),
    );
    expect(details.sourceOf(parameter, true).text).toMatch(/^resource "aws_ssm_parameter"/);
    const fresh = await open(
      ...['plan.json', 'tfplan', 'apply.jsonl', 'pulumi-up.jsonl'].map((name) => stored(`${COLLISION}/${name}`)),
    );
    const [old, today] = [conclusions(model).report, conclusions(fresh.model).report];
    const plan = { ...today.plan, changedOutputs: undefined, madeAt: undefined };
    expect(old).toEqual({ ...today, plan, uncertainties: expect.arrayContaining(today.uncertainties) });
    expect(old.uncertainties[0].message).toContain('lacks facts such as deletion protection');
    expect(analyze(model, saved.settings).replays.opentofu.succeeded).toBe(false);
  },
);

describe('an export beside other files', () => {
  it('lends its notes to the original plan, whose values can be revealed again', async () => {
    const { saved, details } = await open(stored('saved/format-1.html'), stored(`${COLLISION}/plan.json`));
    expect([saved.notebook.title, details.holds]).toEqual(['The name collision', 'clear']);
  });

  it('refuses a log, which it could not redact', async () => {
    await expect(open(stored('saved/format-1.html'), stored(`${COLLISION}/apply.jsonl`))).rejects.toThrow(
      /^apply\.jsonl cannot be added to format-1\.html.*original plan/,
    );
  });
});

describe('an export that cannot be used', () => {
  const good = () => stored('saved/format-1.html').bytes.toString();
  const bomb = () => gzipSync(Buffer.alloc((MOST_UNPACKED_MEGABYTES + 1) * 2 ** 20, ' '), { level: 1 });
  function altered(change) {
    const data = JSON.parse(decoded(good()));
    change(data);
    return packed(JSON.stringify(data));
  }

  it.each([
    ['is newer', () => packed('{}', FORMAT_VERSION + 1), /exported by a newer Planwalk.*Update Planwalk/],
    ['is cut short', () => good().slice(0, 2000), /cut short/],
    ['has lost a piece', () => good().slice(0, 2000) + good().slice(2400), /damaged/],
    ['holds no JSON', () => packed('nothing'), /damaged/],
    ['has no model', () => altered((data) => delete data.model), /expected shape/],
    ['points at no block', () => altered(({ model }) => (model.instances[0].block = 999)), /at instances\.0\.block/],
    ['has a module inside itself', () => altered(({ model }) => (model.blocks[0].module = 0)), /inside itself/],
    ['has a note that is no text', () => altered(({ work }) => (work.notebook.notes[0].text = {})), /notes\.0\.text/],
    ['unpacks too far', () => writeDataElement(1, bomb().toString('base64')), /unpacks to more than/],
  ])('is named when it %s', async (_, make, message) => {
    await expect(reopen(make())).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  });

  it('still opens when only its view is wrong, or its lines were wrapped', async () => {
    expect((await reopen(altered(({ work }) => (work.view.focus = 999)))).saved.view).toBeNull();
    const wrapped = writeDataElement(1, findDataElement(good()).base64.replace(/.{76}/g, '$&\r\n'));
    expect((await reopen(wrapped)).saved.notebook.notes).toHaveLength(2);
  });
});
