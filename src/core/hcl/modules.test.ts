/** With no plan: what cannot be worked out, and configurations that are meant to hurt. */
import { describe, expect, test } from 'vitest';
import { hclWasm } from '../../cli/hcl-wasm';
import { readFiles } from '../input/read';
import { instancesValue, rootModule, type ModuleInstance } from './modules';
import { plainOf, sourcedValue } from './plain';
import { trailFolder } from './trail';
import { fingerprintOf, readsOf, symbol, unknownIn, type Value } from './value';
import { Work } from './work';

/** Every instance has a known `id` and an unknown `token`. */
async function open(files: Record<string, string> | string) {
  const texts = Object.entries(typeof files === 'string' ? { 'main.tf': files } : files);
  const [document] = await readFiles(
    texts.map(([name, text]) => ({ name: `x/${name}`, bytes: Buffer.from(text) })),
    { hclWasm },
  );
  if (document?.kind !== 'sources') throw new Error('No sources');
  expect(document.sources.warnings).toEqual([]);
  const names: string[] = [];
  const root = rootModule({
    sourceOf: (path) => document.sources.configuration.get(path)?.syntax,
    input: () => undefined,
    undefinedValue: (_, kind, name) => symbol(`${kind}.${name}`, []),
    resource(module: ModuleInstance, block) {
      const syntax = module.definitions.resources.get(block);
      const objects = (syntax ? (module.keysOf(syntax) ?? []) : [undefined]).map((key) => {
        const name = key === undefined ? block : `${block}[${key}]`;
        return [key, sourcedValue({ object: names.push(name) - 1, name }, { id: name }, { token: true })] as const;
      });
      return instancesValue(undefined, new Map(objects));
    },
  });
  const fold = trailFolder<string[]>((trail, parts) => {
    if (trail.kind === 'source') return [[names[trail.object], ...trail.path].join('.')];
    const mark = trail.kind === 'bearing' ? ` ${trail.bearing}` : '';
    return [...new Set(parts.flat().map((read) => (read.endsWith(mark) ? read : read + mark)))];
  });
  const reads = (value: Value): string[] => (readsOf(value) ? fold(readsOf(value)!).sort() : []);
  return { root, reads, x: (): Value => root.named('local', 'x') };
}

const plain = (value: Value): unknown => plainOf(value, new Work(1e6));
const local = (expression: string): string => `locals {\n x = ${expression}\n}\nresource "a" "many" { count = 2 }\n`;
const times = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

describe('what cannot be worked out', () => {
  test.each([
    ['mystery(a.b.id, [a.c.id])', ['a.b.id', 'a.c.id']],
    ['mystery(a.b.id, a.c.id).part', ['a.b.id guessed', 'a.c.id guessed']],
    ['"${a.b.token}-${a.c.id}"', ['a.b.token', 'a.c.id']],
    ['a.b.token[0].inner', ['a.b.token.inner']],
    ['[for one in a.b.token : one.inner][0]', ['a.b.token selects', 'a.b.token.inner']],
    ['a.b.token ? a.c.id : a.d.id', ['a.b.token selects', 'a.c.id guessed', 'a.d.id guessed']],
    ['a.many[mystery()].id', ['a.many[0].id guessed', 'a.many[1].id guessed']],
    ['try(a.b.token, a.c.id)', ['a.b.token']],
    ['try(mystery().part, a.c.id)', ['a.c.id guessed']],
    ['coalesce(a.b.token, a.c.id, a.d.id)', ['a.b.token', 'a.c.id guessed']],
    ['merge(mystery(), { k = a.b.id }).k', ['a.b.id guessed']],
    ['tolist(toset([{ k = a.b.id }, { k = a.c.id }]))[0].k', ['a.b.id guessed', 'a.c.id guessed']],
    ['a.many[7].id', ['a.many[0] guessed', 'a.many[1] guessed']],
    ['tolist([]) == []', []],
    ['0.1 + 0.2', []],
    ['replace("aaa", "/(a+)+$/", "")', []],
  ])('%s is unknown, and depends on %j', async (expression, expected) => {
    const { x, reads } = await open(local(expression));
    expect([!!unknownIn(x()), reads(x())]).toEqual([true, expected]);
  });

  test('says why an expression fails', async () => {
    expect(unknownIn((await open(local('{ a = 1 }.b'))).x())?.problem).toBe('there is no b');
  });

  test.each([
    ['file("a")', 'file( "a" )', true],
    ['file("a")', 'file("b")', false],
    ['yamldecode(file("a")).one', 'yamldecode(file("a")).two', false],
    ['["p", "q"][mystery(1)]', '["p", "q"][mystery(2)]', false],
    ['mystery(1) ? "p" : "q"', 'mystery(2) ? "p" : "q"', false],
    ['[for one in mystery() : one.p]', '[for one in mystery() : one.q]', false],
    ['{ p = a.b.token }', '{ p = a.c.token }', false],
    ['{ p = 1 }.one', '{ p = 1 }.two', false],
  ])('%s and %s are the same: %s', async (one, other, isSame) => {
    const [first, second] = [await open(local(one)), await open(local(other))];
    expect(fingerprintOf(first.x()) === fingerprintOf(second.x())).toBe(isSame);
  });
});

test('expands a block, with its dynamic blocks, for each key', async () => {
  const { root } = await open(`
    resource "a" "b" {
      for_each = { x = [1, 2], y = [] }
      name     = each.key
      rule { port = 0 }
      dynamic "rule" {
        for_each = each.value
        iterator = it
        content { port = it.value * 10 + it.key }
      }
      lifecycle { prevent_destroy = true }
    }`);
  const block = root.definitions.resources.get('a.b')!;
  expect(root.keysOf(block)?.map((key) => plain(root.argumentsOf(block, key)))).toEqual([
    { name: 'x', rule: [{ port: 0 }, { port: 10 }, { port: 21 }] },
    { name: 'y', rule: [{ port: 0 }] },
  ]);
});

test('tells long numbers apart', async () => {
  expect(plain((await open(local('[9007199254740993 == 9007199254740992, 007 + 1.50]'))).x())).toEqual([false, 8.5]);
});

test('reads JSON syntax', async () => {
  const variable = {
    v: { type: 'object({n = optional(number, 2), t = string})', default: { t: '${not} a template' } },
  };
  const locals = { x: ['${var.v.n}', '<${var.v.t}>'] };
  expect(plain((await open({ 'main.tf.json': JSON.stringify({ variable, locals }) })).x())).toEqual([
    2,
    '<${not} a template>',
  ]);
});

describe('a hostile configuration', () => {
  const chain = (count: number, link: (previous: string) => string): string =>
    `locals {\n l0 = a.b.id\n${times(count, (index) => `l${index + 1} = ${link(`local.l${index}`)}`)}\n x = local.l${count}\n}`;

  test('follows a chain of 10,000 locals exactly', async () => {
    const { x, reads } = await open(chain(10_000, (previous) => previous));
    expect([plain(x()), reads(x())]).toEqual(['a.b', ['a.b.id']]);
  });

  test.each([
    ['a string that doubles', chain(200, (one) => `"\${${one}}\${${one}}"`)],
    ['a list that doubles', chain(200, (one) => `concat(flatten([${one}]), flatten([${one}]))`)],
    [
      'a tree that doubles',
      chain(200, (one) => `[${one}, ${one}]`).replace('x = local.l200', 'x = jsonencode(local.l60)'),
    ],
    ['a value that deepens', chain(1000, (one) => `{ inner = ${one} }`)],
    ['choices upon choices', chain(1000, (one) => `(mystery() ? ${one} : [${one}])[0]`)],
    ['deep expressions in a chain', chain(50, (one) => `${'['.repeat(100)}${one}${'][0]'.repeat(100)}`)],
    ['long sums in a chain', chain(20, (one) => `${one}${' + 1'.repeat(480)}`)],
    [
      'loops within loops',
      local(
        `${times(6, (index) => `[for v${index} in range(1000) :`)} "\${a.b.id}${times(6, (index) => `\${v${index}}`).replaceAll('\n', '')}" ${']'.repeat(6)}`,
      ),
    ],
    ['a product', local(`setproduct(${'range(1000), '.repeat(6)}[a.b.id])`)],
    ['locals in a ring', chain(3000, (one) => one).replace('l0 = a.b.id', 'l0 = "${local.x}${a.b.id}"')],
  ])('%s ends, and still depends on what it reads', async (_, text) => {
    const { x, reads } = await open(text);
    expect(reads(x())).toContainEqual(expect.stringMatching(/^a\.b\.id/));
  });

  test('modules that multiply end', async () => {
    const calling = (depth: number): string => `
      variable "v" {}
      module "m" {
        source = "./m"
        count  = 1000
        v      = var.v
      }
      output "o" { value = ${depth < 4 ? 'module.m[*].o' : 'var.v'} }`;
    const files = Object.fromEntries([1, 2, 3].map((depth) => [`${'m/'.repeat(depth)}main.tf`, calling(depth)]));
    const { x, reads } = await open({
      ...files,
      'm/m/m/m/main.tf': 'variable "v" {}\noutput "o" { value = var.v }',
      'main.tf': `${local('module.m.o')}module "m" {\n source = "./m"\n v = a.b.id\n}`,
    });
    expect(reads(x())).toContainEqual(expect.stringMatching(/^a\.b\.id/));
  });
});
