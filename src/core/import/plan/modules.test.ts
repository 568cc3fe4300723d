/** The habits of published modules, with the sources and from plan JSON alone. */
import { describe, expect, test } from 'vitest';
import type { ModuleJson } from '../../input/plan-json';
import { actionsOn, analyzeWith, modulePlan } from '../../testing/module-plans';
import { kept, type Sketch } from '../../testing/sketches';

const HOST = 'module.m["a"].lab_host.this[0]';
const DISK = 'module.m["a"].lab_disk.this';

function pair(key: string, host: Sketch = {}, disk: Sketch = {}): Record<string, Sketch> {
  const zone = `zone-${key}1`;
  return {
    [`module.m["${key}"].lab_host.this[0]`]: kept(
      { image: 'one' },
      { computed: { id: `host-${key}1`, zone }, ...host },
    ),
    [`module.m["${key}"].lab_disk.this`]: kept({ zone }, { dependedOn: ['module.m.lab_host.this'], ...disk }),
  };
}

const MODULE = `
  variable "zone" { default = null }
  locals { zone = try(lab_host.other[0].zone, lab_host.this[0].zone, null) }
  resource "lab_host" "this" {
    count = 1
    image = "one"
    zone  = var.zone
  }
  resource "lab_host" "other" { count = 0 }
  resource "lab_disk" "this" { zone = local.zone }
  output "id" { value = lab_host.this[0].id }`;
const call = (body = ''): string => `module "m" {\n source = "./m"\n for_each = toset(["a", "b"])\n ${body}\n}\n`;
const sources = (root: string): { files: Record<string, string> } => ({
  files: { 'main.tf': root, 'm/main.tf': MODULE },
});

const refs = (...references: string[]): { references: string[] } => ({ references });
function configuration(expressions = {}, root: ModuleJson = {}): ModuleJson {
  const module: ModuleJson = {
    variables: { zone: { default: null } },
    resources: [
      { address: 'lab_host.this', count_expression: {}, expressions: { image: {}, zone: refs('var.zone') } },
      { address: 'lab_host.other', count_expression: {} },
      { address: 'lab_disk.this', expressions: { zone: refs('local.zone') } },
    ],
    outputs: { id: { expression: refs('lab_host.this[0].id', 'lab_host.this[0]', 'lab_host.this') } },
  };
  return { ...root, module_calls: { m: { for_each_expression: {}, expressions, module }, ...root.module_calls } };
}

const both = { ...pair('a'), ...pair('b') };
const replacing = async (...given: Parameters<typeof modulePlan>): Promise<string[]> =>
  actionsOn('opentofu', analyzeWith(await modulePlan(...given), { replace: [HOST] }));

describe('with the sources', () => {
  test('an argument that is null is computed, and so replaces its readers', async () => {
    expect(await replacing(both, sources(call()))).toEqual([`replace ${HOST}`, `replace ${DISK}`]);
  });

  test('one that is set stays known', async () => {
    expect(await replacing(both, sources(call('zone = "zone-${each.key}1"')))).toEqual([`replace ${HOST}`]);
  });

  const attached = { 'lab_disk.x["a"]': kept({ host: 'digest' }), 'lab_disk.x["b"]': kept({ host: 'digest' }) };
  const ATTACHING = `
    locals { hosts = { for key in ["a", "b"] : key => { id = sha512(module.m[key].id) } } }
    resource "lab_disk" "x" {
      for_each = local.hosts
      host     = each.value.id
    }`;

  test('instances are paired through for, each and the outputs of a repeated module', async () => {
    const actions = await replacing({ ...both, ...attached }, sources(call() + ATTACHING));
    expect(actions.filter((action) => action.includes('lab_disk.x'))).toEqual(['replace lab_disk.x["a"]']);
  });

  test('the pairing goes on through a module whose sources are missing', async () => {
    const resources = [{ address: 'lab_disk.x', expressions: { host: refs('each.value.id', 'each.value') } }];
    const given = { configuration: configuration({}, { resources }), files: { 'main.tf': call() + ATTACHING } };
    const actions = await replacing({ ...both, ...attached }, given);
    expect(actions.filter((action) => action.includes('lab_disk.x'))).toEqual(['replace lab_disk.x["a"]']);
  });

  test('a key that cannot be worked out makes a guess of each instance', async () => {
    const root = `${call()}resource "lab_disk" "x" { host = sha512(module.m[file("key")].id) }`;
    const analysis = analyzeWith(await modulePlan({ ...both, 'lab_disk.x': kept({ host: 'digest' }) }, sources(root)), {
      replace: [HOST],
    });
    expect(actionsOn('opentofu', analysis)).toContain('replace? lab_disk.x');
    expect(analysis.uncertainties.map(({ id }) => id)).toContain('unevaluated');
  });

  test('an unknown that only obscures a value replaces on OpenTofu alone', async () => {
    const sketches = {
      'lab_host.a': kept({ image: 'one' }, { computed: { id: 'host-1' } }),
      'lab_disk.x': kept({ zone: 'z' }),
    };
    const root = `
      resource "lab_host" "a" { image = "one" }
      resource "lab_disk" "x" { zone = try({ zone = "z", host = lab_host.a.id }, {}).zone }`;
    const analysis = analyzeWith(await modulePlan(sketches, { files: { 'main.tf': root } }), {
      replace: ['lab_host.a'],
    });
    expect(actionsOn('opentofu', analysis)).toEqual(['replace lab_host.a', 'replace lab_disk.x']);
    expect(actionsOn('pulumi', analysis)).toEqual(['replace lab_host.a']);
  });

  test.each([
    ['true ? "x" : lab_host.a.id', true],
    ['local.image', false],
  ])('a data source that reads %s is read again: %s', async (expression, isDeferred) => {
    const sketches = {
      'lab_host.a': kept({ image: 'one' }, { computed: { id: 'host-1' } }),
      'data.lab_lookup.d': kept({ name: 'x' }, { computed: { zone: 'z' } }),
      'lab_disk.x': kept({ zone: 'z' }),
    };
    const root = `
      locals { image = lab_host.a.image }
      resource "lab_host" "a" { image = "one" }
      data "lab_lookup" "d" {
        name     = ${expression}
      }
      resource "lab_disk" "x" { zone = data.lab_lookup.d.zone }`;
    const analysis = analyzeWith(await modulePlan(sketches, { files: { 'main.tf': root } }), {
      replace: ['lab_host.a'],
    });
    expect(actionsOn('opentofu', analysis).includes('replace lab_disk.x')).toBe(isDeferred);
  });

  test('3,000 readers of 3,000 instances share what they read', async () => {
    const many = (block: string, sketch: (index: number) => Sketch): [string, Sketch][] =>
      Array.from({ length: 3000 }, (_, index) => [`${block}[${index}]`, sketch(index)]);
    const sketches = Object.fromEntries([
      ...many('lab_host.a', (index) => kept({}, { computed: { id: `host-${index}` } })),
      ...many('lab_disk.x', (index) => kept({ host: `host-${index}`, all: 'digest' })),
    ]);
    const root = `
      resource "lab_host" "a" { count = 3000 }
      resource "lab_disk" "x" {
        count = 3000
        host  = element(lab_host.a[*].id, count.index)
        all   = "\${count.index} \${sha512(join("", [for host in lab_host.a : host.id]))}"
      }`;
    const { instances, groups } = await modulePlan(sketches, { files: { 'main.tf': root } });
    const read = instances.at(-1)?.arguments.map(({ origins }) => origins.map(({ group }) => groups[group]?.length));
    expect(read).toEqual([[1], [3000]]);
    expect(groups.flat().length).toBeLessThan(20_000);
  });
});

describe('from plan JSON alone', () => {
  test('a variable that is left null is computed, which is a guess', async () => {
    const actions = await replacing(both, { configuration: configuration() });
    expect(actions).toEqual([`replace ${HOST}`, `replace? ${DISK}`]);
  });

  test('one whose constant is the value stays known, though the local may hide more', async () => {
    const model = await modulePlan(pair('a'), {
      configuration: configuration({ zone: { constant_value: 'zone-a1' } }),
    });
    const analysis = analyzeWith(model, { replace: [HOST] });
    expect(actionsOn('opentofu', analysis)).toEqual([`replace ${HOST}`, `none? ${DISK}`]);
    expect(analysis.uncertainties.find(({ id }) => id === 'may-change')?.settledBy?.file).toBe('the binary plan');
  });

  test('an id that is also the name leaves it a guess which is read', async () => {
    const sketches = {
      'lab_host.a[0]': kept({ name: 'web' }, { computed: { id: 'web' } }),
      'lab_disk.x[0]': kept({ host: 'web' }),
    };
    const resources = [
      { address: 'lab_host.a', expressions: { name: {} } },
      { address: 'lab_disk.x', expressions: { host: refs('lab_host.a', 'count.index') } },
    ];
    const analysis = analyzeWith(await modulePlan(sketches, { configuration: { resources } }), {
      replace: ['lab_host.a[0]'],
    });
    expect(actionsOn('opentofu', analysis)).toEqual(['replace lab_host.a[0]', 'replace? lab_disk.x[0]']);
  });

  test('create_before_destroy may spread from a module that it feeds', async () => {
    const sketches = {
      ...pair('a', { after: { image: 'two' }, forces: ['image'] }, { after: {}, unknown: ['zone'], forces: ['zone'] }),
      'module.user.lab_host.group': kept({}),
    };
    const user = { expressions: { host: refs('module.m') }, module: { resources: [{ address: 'lab_host.group' }] } };
    const model = await modulePlan(sketches, { configuration: configuration({}, { module_calls: { user } }) });
    const guesses = { 'same:module.m.lab_host.this.zone': true };
    const { divergences, uncertainties } = analyzeWith(model, { guesses });
    expect(divergences.filter(({ kind }) => kind === 'possible').map(({ sentence }) => sentence)).toEqual([
      expect.stringMatching(/replaces .*lab_disk.*only if a module that uses .* sets create_before_destroy/),
    ]);
    expect(uncertainties.find(({ id }) => id === 'inherited-create-first')?.settledBy?.file).toBe('the binary plan');
    const flipped = analyzeWith(model, {
      guesses: { ...guesses, 'inherits-create-first:module.m.lab_host.this': true },
    });
    expect(actionsOn('pulumi', flipped)).toEqual([`replace ${HOST}`, `none? ${DISK}`]);
  });
});
