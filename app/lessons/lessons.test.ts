/** Holds the lessons to their recordings: what their sentences say must be what the analysis gives. */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { hclWasm } from '../../src/cli/hcl-wasm';
import { guarantees } from '../../src/core/analysis/waits';
import {
  analyze,
  DEFAULT_SETTINGS,
  findInstances,
  openInvestigation,
  readFiles,
  secondsAt,
  shownRun,
} from '../../src/core/api';

const bytesOf = (path) => readFileSync(`public/lessons/${path}`);
const jsonOf = (path) => JSON.parse(bytesOf(path).toString());
const played = new Map();

async function play(file) {
  const notes = new Map();
  for (const part of jsonOf(file).parts) {
    const files = part.files.map((path) => ({ name: basename(path, '.gz'), bytes: bytesOf(path) }));
    const { model } = await openInvestigation(await readFiles(files, { hclWasm }));
    let analysis = analyze(model, DEFAULT_SETTINGS);
    for (const note of part.notes) {
      if (note.settings) analysis = analyze(model, { ...analysis.settings, ...note.settings });
      notes.set(note.id, { note, analysis });
    }
  }
  return notes;
}

function notesOf(file) {
  if (!played.has(file)) played.set(file, play(file));
  return played.get(file);
}

const at = async (lesson, id) => (await notesOf(`${lesson}.json`)).get(id).analysis;
const SIGNS = { create: '+', delete: '-', update: '~', read: '?' };
const ran = (analysis, side) =>
  shownRun(analysis, side).steps.filter(({ op, start }) => op !== 'join' && start !== null);
const stepOf = (analysis, side, id) => shownRun(analysis, side).steps.find((step) => step.id === id);
const replaced = (analysis, side) =>
  shownRun(analysis, side).decisions.filter(({ action }) => action === 'replace').length;
const missing = ({ model, replays }, side) =>
  replays[side].leftovers
    .filter(({ state }) => state === 'missing')
    .map(({ instance }) => model.instances[instance].address);
const kinds = ({ findings }) => findings.map(({ kind }) => kind);

function order(analysis, side) {
  const steps = ran(analysis, side).sort((a, b) => a.start - b.start || a.id.localeCompare(b.id));
  return steps.map(({ op, id }) => SIGNS[op] + id.split('.').at(-1)).join(' ');
}

const LESSONS = jsonOf('index.json').map(({ file }) => file);

test.each(LESSONS.filter((file) => file.endsWith('.json')))(
  '%s points only at what its recordings have',
  async (file) => {
    const notes = [...(await notesOf(file)).values()];
    expect(notes).toHaveLength(jsonOf(file).parts.flatMap((part) => part.notes).length);
    expect(notes.some(({ note }) => note.question)).toBe(true);
    for (const { note, analysis } of notes) {
      const { model, replays, guesses } = analysis;
      const faults = [
        ...model.warnings,
        ...Object.values(replays).flatMap(({ contradictions }) => contradictions.map(({ text }) => text)),
        ...Object.keys(note.settings?.guesses ?? {}).filter((id) => !guesses.some((guess) => guess.id === id)),
        note.resource && findInstances(model, note.resource).length === 0 && 'no such resource',
        note.moment && secondsAt(analysis, note.moment) === null && 'no such moment',
        note.question && note.question.choices[note.question.answer] === undefined && 'no such answer',
      ];
      expect([note.id, ...faults.filter(Boolean)]).toEqual([note.id]);
    }
  },
);

test.each([
  ['reading-the-graph', 'deletes', '-d -b -c -a +a +b +c +d', '-d -c -b -a +a +b +c +d'],
  ['reading-the-graph', 'failure', '-d -b -c -a +a +b +c', '-d -c -b -a +a +b +c'],
  ['create-before-destroy', 'gap', '-a +a ~b', '-a +a ~b'],
  ['create-before-destroy', 'flip', '+a ~b -a', '+a ~b -a'],
  ['create-before-destroy', 'spreads', '+a +b -b -a', '+a +b -b -a'],
  ['create-before-destroy', 'unflip', '-b -a +a +b', '-b -a +a +b'],
  ['create-before-destroy', 'recording', '+a +b -b -a', '+a +b -b -a'],
  ['same-value', 'pulumi', '-b +a +b -a', '+a -a'],
  ['same-value', 'guess', '-b +a +b -a', '+a -b +b -a'],
  ['same-value', 'destroy-first', '-b -a +a +b', '-b -a +a +b'],
  ['same-value', 'agree', '-b -a +a +b', '-b -a +a +b'],
  ['same-value', 'replace-dependents', '-b +a +b -a', '+a -b +b -a'],
  ['same-value', 'destroy-dependents-first', '-b +a +b -a', '-b +a +b -a'],
  ['same-value', 'replace-with', '-b +a +b -a', '+a -b +b -a'],
  ['same-value', 'replace-with-misses', '-b +a +b -a', '+a -a'],
  ['same-value', 'recording', '-b +a +b -a', '+a -a'],
  ['unchanged-name', 'recreated', '-a +a', '-c -b -a +a +b +c ~d'],
  ['unchanged-name', 'flip', '+a -a', '+a -a'],
])('%s, at %s: OpenTofu runs %s and Pulumi %s', async (lesson, id, opentofu, pulumi) => {
  const analysis = await at(lesson, id);
  expect([order(analysis, 'opentofu'), order(analysis, 'pulumi')]).toEqual([opentofu, pulumi]);
});

test('only Pulumi replaces the audit log and the items', async () => {
  const analysis = await at('unchanged-name', 'items');
  for (const id of ['delete aws_cloudwatch_log_group.audit', 'create aws_dynamodb_table_item.setting["currency"]']) {
    expect([stepOf(analysis, 'opentofu', id), stepOf(analysis, 'pulumi', id)?.timing]).toEqual([undefined, 'measured']);
  }
});

test.each([
  ['bare', false],
  ['interpolated', true],
  ['id', true],
])('false-green, at %s: whether the grant waits is %s', async (id, waits) => {
  const analysis = await at('false-green', id);
  expect(kinds(analysis).includes('missing-edge')).toBe(!waits);
  for (const side of analysis.sides) {
    expect(ran(analysis, side)).toHaveLength(2);
    expect(stepOf(analysis, side, 'create pulsar_permission_grant.service').start > 0).toBe(waits);
  }
});

test('the grant fails on both engines when it loses the race', async () => {
  const analysis = await at('false-green', 'race');
  for (const side of analysis.sides)
    expect(stepOf(analysis, side, 'create pulsar_permission_grant.service').failed).toBe(true);
});

test('a hundred reads take ten rounds, or one', async () => {
  const rounds = (analysis) =>
    new Set(ran(analysis, 'opentofu').flatMap(({ op, start }) => (op === 'read' ? start : []))).size;
  expect([rounds(await at('deferred-reads', 'hundred')), rounds(await at('deferred-reads', 'parallelism'))]).toEqual([
    10, 1,
  ]);
});

test.each(['pulumi', 'recording'])(
  'deferred-reads, at %s: six are deleted before the tag on OpenTofu only',
  async (id) => {
    const analysis = await at('deferred-reads', id);
    const tag = stepOf(analysis, 'opentofu', 'update module.network.aws_vpc.this');
    expect(ran(analysis, 'opentofu').filter(({ op, end }) => op === 'delete' && end <= tag.start)).toHaveLength(6);
    expect(ran(analysis, 'opentofu').filter(({ op }) => op === 'read')).toHaveLength(4);
    expect([replaced(analysis, 'opentofu'), replaced(analysis, 'pulumi')]).toEqual([6, 0]);
  },
);

test('the collision costs three rules on OpenTofu only, and ends only when the instances lose create_before_destroy too', async () => {
  const recorded = await at('name-collision', 'pulumi');
  expect([missing(recorded, 'opentofu').length, missing(recorded, 'pulumi').length]).toEqual([3, 0]);
  const createsFirst = ({ model, runs }) =>
    runs.opentofu.decisions[findInstances(model, 'aws_security_group.proxy')[0]].createFirst;
  const [flipped, mended] = [await at('name-collision', 'flip'), await at('name-collision', 'destroy-first')];
  expect([createsFirst(flipped), createsFirst(mended)]).toEqual([true, false]);
  expect(kinds(mended)).not.toContain('name-collision');
  const fixed = await at('name-collision', 'fix');
  expect([createsFirst(fixed), fixed.consequences.opentofu.failures]).toEqual([true, []]);
});

test('the VPC change stops Pulumi after 29 deletes, and the proposed fix would not help', async () => {
  const recorded = await at('vpc-change', 'aftermath');
  expect(recorded.model.instances.filter(({ address }) => !/\bdata\./.test(address))).toHaveLength(82);
  expect([replaced(recorded, 'opentofu'), recorded.replays.opentofu.succeeded]).toEqual([72, true]);
  expect(
    ran(recorded, 'pulumi')
      .filter(({ failed, timing }) => !failed && timing === 'measured')
      .map(({ op }) => op),
  ).toEqual(Array(29).fill('delete'));
  expect(missing(recorded, 'pulumi').filter((address) => address.includes('aws_instance.'))).toHaveLength(7);
  expect(recorded.replays.pulumi.failures[0].error).toContain('ResourceInUse');

  const { runs, consequences } = await at('vpc-change', 'fix');
  expect(consequences.pulumi.failures).not.toEqual([]);
  const ruleGoesFirst = (run) => {
    const indexOf = (type) => run.steps.findIndex(({ id }) => id === `delete module.service["api"].${type}.this`);
    return guarantees(run, indexOf('aws_lb_listener_rule'), indexOf('aws_lb_target_group'));
  };
  expect([ruleGoesFirst(runs.opentofu), ruleGoesFirst(runs.pulumi)]).toEqual([true, false]);
});
