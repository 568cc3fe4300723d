import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hclWasm } from '../../cli/hcl-wasm';
import { analyze } from '../describe/analysis';
import { readFiles } from '../input/read';
import { openInvestigation } from '../investigation';
import { EMPTY_NOTEBOOK } from '../model/notebook';
import { DEFAULT_SETTINGS } from '../model/settings';
import { redact } from '../saved/redact';
import { openFixture } from '../testing/fixtures';
import { createMatcher } from './matcher';

const SECRET = 'Tr0ub4dor&3 "x"/+é';

/** `reads` maps an argument to the attribute that it is set from. */
function resource(address, values, marks = {}, reads = {}) {
  return { address, values, marks, reads };
}

function planOf(resources, { variables = {}, rootModule = {}, ...rest } = {}) {
  const blocks = new Map(resources.map((each) => [each.address.replace(/\[.*/s, ''), each]));
  return {
    format_version: '1.2',
    variables,
    resource_changes: resources.map(({ address, values, marks }) => ({
      address,
      change: { actions: ['update'], before: values, after: values, before_sensitive: marks, after_sensitive: marks },
    })),
    configuration: {
      root_module: {
        resources: [...blocks].map(([address, { reads }]) => ({
          address,
          expressions: Object.fromEntries(
            Object.entries(reads).map(([name, from]) => [name, { references: [from, from.replace(/\.\w+$/, '')] }]),
          ),
        })),
        ...rootModule,
      },
    },
    ...rest,
  };
}

async function open(plan, others = {}) {
  const files = Object.entries({ 'plan.json': plan, ...others }).map(([name, content]) => ({
    name,
    bytes: new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content)),
  }));
  return openInvestigation(await readFiles(files, { hclWasm }));
}

async function maskFor(plan, others) {
  return (await open(plan, others)).masker.mask;
}

it('tells copies from secrets among thousands of blocks that hold one text', async () => {
  const many = (make) => Array.from({ length: 4000 }, (_, index) => make(index));
  const plan = (reads) =>
    planOf([
      ...many((index) => resource(`lab_table.t${index}`, { title: 'shared-text' })),
      ...many((index) => resource(`lab_note.n${index}`, { value: 'shared-text' }, { value: true }, reads(index))),
    ]);
  expect((await maskFor(plan((index) => ({ value: `lab_table.t${index}.title` }))))('shared-text')).toBe('shared-text');
  expect((await maskFor(plan(() => ({}))))('shared-text')).toBe('(sensitive)');
});

function withVariable(value) {
  return { variables: { key: { value } }, rootModule: { variables: { key: { sensitive: true } } } };
}

function shown({ model, details }, address, reveal = false) {
  const id = model.instances.findIndex((instance) => instance.address === address);
  return Object.fromEntries(details.valuesOf(id, reveal).map(({ path, after }) => [path, after]));
}

const ANY = [resource('lab_thing.a', { name: 'a' })];

describe('what counts as a secret', () => {
  it('takes the value and the default of a sensitive variable, and no other variable', async () => {
    const variables = { key: { value: { nested: ['given-secret'] } }, region: { value: 'eu-west-1' } };
    const rootModule = { variables: { key: { sensitive: true, default: 'default-secret' }, region: {} } };
    const mask = await maskFor(planOf(ANY, { variables, rootModule }));
    expect(mask('given-secret default-secret eu-west-1')).toBe('(sensitive) (sensitive) eu-west-1');
  });

  it('follows a module’s sensitive variable up to what the caller passes', async () => {
    const module = {
      variables: { a: { sensitive: true }, b: { sensitive: true }, c: { sensitive: true, default: 'third-one' } },
    };
    const expressions = { a: { constant_value: 'first-one' }, b: { references: ['var.plain'] } };
    const rootModule = { variables: { plain: {} }, module_calls: { db: { expressions, module } } };
    const mask = await maskFor(planOf(ANY, { variables: { plain: { value: 'second-one' } }, rootModule }));
    expect(mask('first-one second-one third-one')).toBe('(sensitive) (sensitive) (sensitive)');
  });

  it('learns from the sources when the plan has no configuration', async () => {
    const plan = planOf(ANY, { variables: { key: { value: 'given-secret' } }, configuration: undefined });
    const mask = await maskFor(plan, {
      'main.tf': 'variable "key" {\n  sensitive = true\n  default = "old-secret"\n}\n',
    });
    expect(mask('given-secret old-secret')).toBe('(sensitive) (sensitive)');
  });

  it('takes marks from outputs, states and Pulumi’s files', async () => {
    const pulumiSecret = (text) => ({
      '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270',
      plaintext: JSON.stringify(text),
    });
    const urn = 'urn:pulumi:dev::p::lab:index/thing:Thing::a';
    const record = (text) => ({
      urn,
      type: 'lab:index/thing:Thing',
      custom: true,
      inputs: { key: pulumiSecret(text) },
    });
    const stored = { address: 'lab_thing.a', values: { key: 'in-state' }, sensitive_values: { key: true } };
    const mask = await maskFor(
      planOf(ANY, { output_changes: { o: { actions: ['create'], after: 'in-output', after_sensitive: true } } }),
      {
        'state.json': {
          format_version: '1.0',
          values: {
            outputs: { o: { sensitive: true, value: 'in-state-output' } },
            root_module: { resources: [stored] },
          },
        },
        'stack.json': { version: 3, deployment: { manifest: {}, resources: [record('in-stack')] } },
        'preview.json': {
          steps: [{ op: 'update', urn, newState: record('in-preview') }],
          changeSummary: { update: 1 },
        },
      },
    );
    for (const text of ['in-output', 'in-state', 'in-state-output', 'in-stack', 'in-preview']) {
      expect(mask(`(${text})`)).toBe('((sensitive))');
    }
  });

  it('takes the password out of a marked JSON document, and leaves its other fields', async () => {
    const document = JSON.stringify({ password: 'inner-secret', engine: 'postgres' });
    const mask = await maskFor(planOf([resource('lab_thing.a', { json: document }, { json: true })]));
    expect(mask('inner-secret on postgres')).toBe('(sensitive) on postgres');
  });

  it('goes by the usual names in a plan from before there were marks', async () => {
    const change = { actions: ['create'], after: { master_password: 'old-secret', name: 'db' } };
    const investigation = await open({ format_version: '0.1', resource_changes: [{ address: 'lab_thing.a', change }] });
    expect(shown(investigation, 'lab_thing.a')).toEqual({ master_password: '(sensitive)', name: '"db"' });
  });
});

describe('where a secret is hidden', () => {
  it.each([
    ['as it is', `postgres://u:${SECRET}@db`],
    ['in JSON', JSON.stringify({ key: SECRET })],
    ['in JSON inside JSON', JSON.stringify(JSON.stringify({ key: SECRET }))],
    ['as jsonencode writes it', JSON.stringify(SECRET).replace('&', '\\u0026')],
    ['in a URL', `https://x/?k=${encodeURIComponent(SECRET)}`],
    ['in a form', new URLSearchParams({ k: SECRET }).toString()],
  ])('%s', async (_, text) => {
    const masked = (await maskFor(planOf(ANY, withVariable(SECRET))))(text);
    expect(masked).toContain('(sensitive)');
    expect(masked).not.toMatch(/Tr0ub|dor/);
  });

  it.each(['', 'u', 'u:'])('in base64, after %j', async (before) => {
    const mask = await maskFor(planOf(ANY, withVariable(SECRET)));
    for (const encoding of ['base64', 'base64url']) {
      expect(mask(Buffer.from(`${before}${SECRET}!`).toString(encoding))).toMatch(/^.{0,3}\(sensitive\).{0,5}$/);
    }
  });

  it('line by line, when it has been indented', async () => {
    const mask = await maskFor(planOf(ANY, withVariable('MIIEvQIBADANBgkqhkiG\n9w0BAQEFAASCBKcwggSj\n')));
    expect(mask('    MIIEvQIBADANBgkqhkiG\r\n    9w0BAQEFAASCBKcwggSj')).toBe('    (sensitive)\r\n    (sensitive)');
  });

  it('in unmarked copies and map keys, until it is revealed', async () => {
    const values = { copy: 's3cr3t-key', url: 'x://s3cr3t-key@y', tags: { 's3cr3t-key': 'v' } };
    const investigation = await open(planOf([resource('lab_thing.a', values)], withVariable('s3cr3t-key')));
    expect(shown(investigation, 'lab_thing.a')).toEqual({
      copy: '(sensitive)',
      url: '"x://(sensitive)@y"',
      'tags["(sensitive)"]': '"v"',
    });
    expect(shown(investigation, 'lab_thing.a', true).url).toBe('"x://s3cr3t-key@y"');
  });

  it('in addresses, which stay distinct', async () => {
    const resources = ['key-one', 'key-two', 'plain'].map((key) => resource(`lab_thing.a["${key}"]`, { name: key }));
    const { model } = await open(planOf(resources, withVariable(['key-one', 'key-two'])));
    expect(model.instances.map(({ address, key }) => [address, key]).sort()).toEqual([
      ['lab_thing.a["(sensitive 1)"]', '(sensitive 1)'],
      ['lab_thing.a["(sensitive 2)"]', '(sensitive 2)'],
      ['lab_thing.a["plain"]', 'plain'],
    ]);
    const analysis = analyze(model, DEFAULT_SETTINGS);
    expect(JSON.stringify(analysis)).not.toMatch(/key-one|key-two/);
    expect(analysis.runs.opentofu.steps.filter(({ op }) => op === 'update')).toHaveLength(3);
  });

  it('in the sources, with literals that are too short to look for', async () => {
    const source = '\nresource "lab_thing" "a" {\n  pin  = 42 # was s3cr3t-key\n  size = 42\n}\n';
    const plan = planOf([resource('lab_thing.a', { pin: 42, size: 42 }, { pin: true })], withVariable('s3cr3t-key'));
    const { details } = await open(plan, { 'main.tf': source });
    expect(details.sourceOf(0, false)).toEqual({
      path: 'main.tf',
      line: 2,
      text: 'resource "lab_thing" "a" {\n  pin  = "(sensitive)" # was (sensitive)\n  size = 42\n}',
    });
    expect(details.sourceOf(0, true).text).toBe(source.trim());
  });

  it('but a short one not inside other words, and a flag only where it is marked', async () => {
    const values = { on: true, copy: 'ab', other: true, password: 'x' };
    const plan = planOf([resource('lab_thing.a', values, { on: true })], withVariable(['ab', 'admin', 'password']));
    const investigation = await open(plan);
    expect(investigation.masker.mask('table of admin, administrator')).toBe('table of (sensitive), administrator');
    expect(shown(investigation, 'lab_thing.a')).toEqual({
      on: '(sensitive)',
      copy: '(sensitive)',
      other: 'true',
      password: '"x"',
    });
  });
});

describe('the exception for copies', () => {
  const table = resource('lab_thing.table', { endpoint: 'orders-prod' });
  const parameter = (from) =>
    resource('lab_thing.p', { value: 'orders-prod' }, { value: true }, from && { value: from });

  it('hides a copy of an unmarked attribute only where it is marked', async () => {
    const investigation = await open(planOf([table, parameter('lab_thing.table.endpoint')]));
    expect(shown(investigation, 'lab_thing.table')).toEqual({ endpoint: '"orders-prod"' });
    expect(shown(investigation, 'lab_thing.p')).toEqual({ value: '(sensitive)' });
  });

  it('does not cover the same text written twice', async () => {
    expect(shown(await open(planOf([table, parameter()])), 'lab_thing.table')).toEqual({ endpoint: '(sensitive)' });
  });

  it('does not cover a sensitive variable', async () => {
    const plan = planOf([table, parameter('lab_thing.table.endpoint')], withVariable('orders-prod'));
    expect(shown(await open(plan), 'lab_thing.table')).toEqual({ endpoint: '(sensitive)' });
  });

  it('does not cover a secret that leaks downstream and is marked again', async () => {
    const origin = resource('lab_thing.password', { result: 'orders-prod' }, { result: true });
    const leak = resource('lab_thing.leak', { name: 'orders-prod' }, {}, { name: 'lab_thing.password.result' });
    const investigation = await open(planOf([origin, leak, parameter('lab_thing.leak.name')]));
    expect(shown(investigation, 'lab_thing.leak')).toEqual({ name: '(sensitive)' });
  });
});

describe('the matcher', () => {
  it('covers exactly what a plain search finds', () => {
    const over = (minLength, maxLength) => fc.string({ unit: fc.constantFrom('a', '-'), minLength, maxLength });
    const needle = over(3, 7).map((text) => `${text}-`);
    const property = fc.property(fc.array(needle), over(0, 60), (needles, text) => {
      const spans = createMatcher(needles)(text);
      const places = [...text].map((_, index) => index);
      const searched = places.filter((place) =>
        places.some((start) =>
          needles.some((each) => text.startsWith(each, start) && start <= place && place < start + each.length),
        ),
      );
      expect(spans.flatMap(([start, end]) => places.slice(start, end))).toEqual(searched);
    });
    fc.assert(property, { seed: 9, numRuns: 200 });
  });
});

it('hides the keys of a sensitive map in its unmarked copies', async () => {
  const investigation = await openFixture('local/copied-map');
  const saved = JSON.stringify(await redact(investigation, { notebook: EMPTY_NOTEBOOK }, { dropValues: false }));
  expect(saved).toContain('terraform_data.copy');
  expect(saved).not.toMatch(/customer|globex/);
});
