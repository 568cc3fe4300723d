import { describe, expect, test } from 'vitest';
import { hclWasm } from '../../../cli/hcl-wasm';
import { analyze } from '../../describe/analysis';
import { readFiles } from '../../input/read';
import { openInvestigation } from '../../investigation';
import { nameOf } from '../../model/lookup';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { factsOf, replaced } from '../../testing/model-facts';
import { sketchedPlan } from '../../testing/sketches';

const ARN = 'arn:aws:s3:::logs';
const bucket = replaced('logs', { computed: { id: 'logs', arn: ARN } });

async function editOf(type, expression, old, nested = false) {
  const body = nested ? `rule { to = ${expression} }\nrule { to = "other" }` : `to = ${expression}`;
  const reader = nested
    ? {
        before: { rule: [{ to: 'other' }, { to: old }] },
        after: { rule: [{}, { to: 'other' }] },
        change: { actions: ['update'], after_unknown: { rule: [{ to: true }, {}] } },
      }
    : { before: { to: old }, after: {}, unknown: ['to'] };
  const hcl = `resource "a" "n" {\nsize = 2\n}\nresource "${type}" "x" {\n${body}\n}`;
  const facts = await factsOf({ 'a.n': bucket, [`${type}.x`]: reader }, { hcl });
  const [line] = facts.argumentsOf(`${type}.x`);
  expect(line).toMatch(/to unknown .*<- a\.n/);
  return line.includes('guessed') ? 'guessed' : line.includes('rewritten') ? 'edited' : 'unedited';
}

test.each([
  ['"${a.n.id}-v1"', 'logs-v1', 'unedited'],
  ['"${a.n.id}-v2"', 'logs-v1', 'edited'],
  ['a.n.id', 'logs-v1', 'edited'],
  ['upper(a.n.id)', 'logs', 'guessed'],
  // The argument that it reads changes, and the expression does not.
  ['"${a.n.id}-${a.n.size}"', 'logs-1', 'unedited'],
  ['sha1(a.n.id)', '474c797713f37901928aafb6adbae0241d1750bd', 'unedited'],
  ['sha256(a.n.id)', '98f38f12db221a8cf8ca7aadfdcd759b01d52eb4ebb3eedbb2d97e92805c6960', 'unedited'],
  ['sha1("${a.n.id}2")', '474c797713f37901928aafb6adbae0241d1750bd', 'edited'],
  ['templatefile("x", { id = a.n.id })', 'anything', 'unedited'],
])('terraform_data stores what it is given: %s, once %j, is %s', async (expression, old, expected) => {
  expect(await editOf('terraform_data', expression, old)).toBe(expected);
});

const policy = (...actions) => JSON.stringify({ Statement: [{ Resource: ARN, Action: actions, Sid: '' }] });

test.each([
  ['a suffix', '"${a.n.arn}/*"', ARN, 'guessed'],
  ['a prefix that goes', 'a.n.id', 'old-logs', 'guessed'],
  ['an item that goes', '[a.n.id]', ['logs', 'more'], 'guessed'],
  [
    'a new action',
    'jsonencode({ Statement = { Action = ["get", "put"], Resource = a.n.arn } })',
    policy('get'),
    'guessed',
  ],
  [
    'a reformatted policy',
    'jsonencode({ Statement = { Action = "get", Resource = [a.n.arn] } })',
    policy('get'),
    'unedited',
  ],
  ['a set', '["z", a.n.id]', ['logs', 'z'], 'unedited'],
  ['a DNS name', '"${a.n.id}.Example.com."', 'logs.example.com', 'unedited'],
  ['a name stored as a link', 'a.n.id', 'https://example.com/global/networks/logs', 'unedited'],
  ['an ARN stored as a name', 'a.n.arn', 'logs', 'unedited'],
  ['a script stored as a digest', '"echo ${a.n.id}"', 'a1'.repeat(20), 'unedited'],
  ['JSON too deep to compare', '"[\\"${a.n.id}\\"]"', `${'['.repeat(3000)}1${']'.repeat(3000)}`, 'unedited'],
])('a provider may respell a value: %s', async (_, expression, old, expected) => {
  expect(await editOf('b', expression, old)).toBe(expected);
});

test('repeated blocks are compared in any order', async () => {
  expect(await editOf('b', '"${a.n.id}-v1"', 'logs-v1', true)).toBe('unedited');
  expect(await editOf('b', '"${a.n.id}-v2"', 'logs-v1', true)).toBe('guessed');
});

describe('two readers of a value that comes back, one of them edited', () => {
  const reader = {
    before: { zone: 'north-v1' },
    after: {},
    unknown: ['zone'],
    forces: ['zone'],
    reads: { zone: 'a.n.zone' },
  };
  const plan = sketchedPlan({
    'a.n': replaced('n-1', { computed: { zone: 'north' }, createFirst: true }),
    'b.edited': reader,
    'b.same': reader,
  });
  const hcl = `
    resource "a" "n" {
      size = 2
      lifecycle { create_before_destroy = true }
    }
    resource "b" "edited" { zone = "\${a.n.zone}-v2" }
    resource "b" "same" { zone = "\${a.n.zone}-v1" }`;

  async function analyzed(files) {
    const sources = await readFiles(files, { hclWasm });
    const { model } = await openInvestigation([{ kind: 'plan', name: 'plan.json', plan }, ...sources]);
    const { runs, uncertainties } = analyze(model, DEFAULT_SETTINGS);
    return {
      pulumi: runs.pulumi.decisions.map(({ action }, id) => `${action} ${nameOf(model, id)}`),
      limits: Object.fromEntries(
        uncertainties.map(({ id, instances }) => [id, instances.map((one) => nameOf(model, one))]),
      ),
    };
  }

  test('with the sources, Pulumi replaces that one, as a guess', async () => {
    const { pulumi, limits } = await analyzed([{ name: 'main.tf', bytes: new TextEncoder().encode(hcl) }]);
    expect(pulumi).toEqual(['replace a.n', 'replace b.edited', 'none b.same']);
    expect(limits['guessed-edits']).toEqual(['b.edited']);
    expect(limits['hidden-edits']).toBeUndefined();
  });

  test('plan JSON alone cannot tell them apart, and the report says so', async () => {
    const { limits } = await analyzed([]);
    expect(limits['hidden-edits']).toEqual(['b.edited', 'b.same']);
  });
});
