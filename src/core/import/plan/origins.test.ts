import { describe, expect, test } from 'vitest';
import { hclWasm } from '../../../cli/hcl-wasm';
import { readFiles } from '../../input/read';
import { kept } from '../../testing/sketches';
import { importPlan } from '.';
import { factsOf, replaced, unchanged } from '../../testing/model-facts';

const holding = (value, ...references) => kept({ net: value }, { references: { net: references } });
const awaiting = (value, ...references) => ({
  before: { net: value },
  after: {},
  unknown: ['net'],
  references: { net: references },
});

describe('among the instances of a block', () => {
  const nets = { 'a.n[0]': unchanged('net-1'), 'a.n[1]': unchanged('net-10'), 'a.n[2]': unchanged('net-2') };

  test.each([
    ['a literal key picks one', holding('other', 'a.n[1].id', 'a.n[1]', 'a.n'), 'a.n[1]:id'],
    ['a value picks the instance and the attribute', holding('arn:net-2', 'a.n'), 'a.n[2]:arn'],
    ['a list picks several', holding(['net-2', 'net-1'], 'a.n'), 'a.n[0]+a.n[2]:id'],
    ['a value is found inside a text', holding('https://net-2/path', 'a.n'), 'a.n[2]:id'],
    ['but not at the start of a longer word', holding('see net-21', 'a.n'), 'a.n[0]+a.n[1]+a.n[2]'],
    ['nor at its end', holding('see subnet-2', 'a.n'), 'a.n[0]+a.n[1]+a.n[2]'],
    ['the longest value takes its piece of text', holding('see arn:net-2', 'a.n'), 'a.n[2]:arn'],
    ['count.index pairs by key where no value tells', holding('other', 'a.n', 'count.index'), 'a.n[1]'],
    ['an unchanged value outranks count.index', holding('net-2', 'a.n', 'count.index'), 'a.n[2]:id'],
  ])('%s', async (_, reader, origin) => {
    expect((await factsOf({ ...nets, 'b.x[1]': reader })).argumentsOf('b.x[1]')).toEqual([`net same <- ${origin}`]);
  });

  test('count.index outranks the old value of a changing argument, as after an index shift', async () => {
    const reader = { ...holding('net-2', 'a.n', 'count.index'), after: { net: 'net-10' } };
    expect((await factsOf({ ...nets, 'b.x[1]': reader })).argumentsOf('b.x[1]')).toEqual(['net changed <- a.n[1]:id']);
  });

  test('a new instance is read too, though no old value can show it', async () => {
    const added = { after: {}, computed: { id: '' } };
    const facts = await factsOf({ ...nets, 'a.n[3]': added, 'b.x': awaiting(['net-1'], 'a.n') });
    expect(facts.argumentsOf('b.x')).toEqual(['net unknown <- a.n[0]:id, a.n[3]:id']);
  });

  test('an argument that held a removed instance was rewritten', async () => {
    const facts = await factsOf({
      'a.n[0]': replaced('net-1'),
      'a.n[1]': { before: { id: 'net-2' } },
      'b.x': awaiting(['net-1', 'net-2'], 'a.n'),
    });
    expect(facts.argumentsOf('b.x')).toEqual(['net unknown rewritten <- a.n[0]:id']);
  });
});

describe('among the attributes of one object', () => {
  test.each([
    [
      'a computed one outranks a written one',
      kept({ name: 'web' }, { computed: { label: 'web' } }),
      'web',
      'a.n:label ambiguous',
    ],
    ['the id outranks other computed ones', kept({}, { computed: { label: 'web', id: 'web' } }), 'web', 'a.n:id'],
    ['a very short value tells nothing', kept({}, { computed: { id: 'ab' } }), 'ab', 'a.n'],
    ['nor does a value in a map', kept({ tags: { Name: 'web' } }), 'web', 'a.n'],
  ])('%s', async (_, target, value, origin) => {
    expect((await factsOf({ 'a.n': target, 'b.x': holding(value, 'a.n') })).argumentsOf('b.x')).toEqual([
      `net same <- ${origin}`,
    ]);
  });

  test('a path is cut to what the object has', async () => {
    const facts = await factsOf({ 'a.n': kept({ doc: 'text' }), 'b.x': holding('text', 'a.n.doc.inner') });
    expect(facts.argumentsOf('b.x')).toEqual(['net same <- a.n:doc']);
  });
});

describe('behind a local that the plan hides', () => {
  const through = (reader, ...dependedOn) => ({ ...reader, dependedOn });

  test('the old value finds the origin among the stored dependencies', async () => {
    const facts = await factsOf({
      'a.one': unchanged('net-1'),
      'a.two': unchanged('net-2'),
      'b.x': through(holding('net-2', 'local.net'), 'a.one', 'a.two'),
    });
    expect(facts.argumentsOf('b.x')).toEqual(['net same <- a.two:id via local.net (inferred)']);
    expect(facts.block('b.x').readsHiddenLocals).toEqual(['net']);
  });

  test('of two that hold the value, the one upstream is the origin', async () => {
    const facts = await factsOf({
      'a.copy': unchanged('copy-1', { computed: { parent: 'net-1' }, dependedOn: ['a.net'] }),
      'a.net': unchanged('net-1'),
      'b.x': through(holding('net-1', 'local.net'), 'a.copy', 'a.net'),
    });
    expect(facts.argumentsOf('b.x')).toEqual(['net same <- a.net:id via local.net (inferred)']);
  });

  test('an unknown that no value explains comes from what changes there', async () => {
    const facts = await factsOf({
      'a.one': unchanged('net-1'),
      'a.two': replaced('net-2'),
      'b.x': through(awaiting('digest', 'local.net'), 'a.one', 'a.two'),
    });
    expect(facts.argumentsOf('b.x')).toEqual(['net unknown <- a.two via local.net (inferred)']);
  });

  test('the sources leave nothing to infer', async () => {
    const hcl = 'resource "a" "n" {}\nlocals { net = sha512(a.n.arn) }\nresource "b" "x" { net = local.net }';
    const facts = await factsOf({ 'a.n': unchanged('net-1'), 'b.x': holding('digest', 'local.net') }, { hcl });
    expect(facts.argumentsOf('b.x')).toEqual(['net same <- a.n:arn via local.net']);
  });
});

test('each.value reads what for_each reads, at the same key', async () => {
  const facts = await factsOf(
    {
      'a.n["p"]': unchanged('net-1'),
      'a.n["q"]': unchanged('net-2'),
      'b.x["q"]': holding('other', 'each.value.id', 'each.value'),
    },
    { edit: (plan) => (plan.configuration.root_module.resources[1].for_each_expression = { references: ['a.n'] }) },
  );
  expect(facts.argumentsOf('b.x["q"]')).toEqual(['net same <- a.n["q"]:id']);
  expect(facts.waitsOf('b.x["q"]')).toEqual(['a.n["p"]+a.n["q"] selects']);
});

describe('across a module call', () => {
  const sketches = {
    'a.n': unchanged('net-1'),
    'module.m[0].c.in': kept({ net: 'net-1' }, { computed: { id: 'in-1' } }),
    'module.m[1].c.in': kept({ net: 'net-1' }, { computed: { id: 'in-2' } }),
    'b.x': holding('in-2', 'module.m[1].out', 'module.m[1]'),
  };
  const edit = ({ configuration: { root_module: root } }) => {
    const module = {
      resources: [{ address: 'c.in', expressions: { net: { references: ['var.net'] } } }],
      outputs: { out: { expression: { references: ['c.in.id', 'c.in'] } } },
    };
    root.resources = root.resources.filter(({ address }) => !address.startsWith('module.'));
    root.module_calls = { m: { module, expressions: { net: { references: ['a.n.id', 'a.n'] } }, depends_on: ['a.n'] } };
  };

  test.each([
    ['a variable leads to the argument of the call', 'module.m[0].c.in', 'a.n:id via module.m.var.net'],
    ['an output leads into the chosen instance', 'b.x', 'module.m[1].c.in:id via module.m.output.out'],
  ])('%s', async (_, reader, origin) => {
    expect((await factsOf(sketches, { edit })).argumentsOf(reader)).toEqual([`net same <- ${origin}`]);
  });

  test('what is inside waits for the depends_on of the call', async () => {
    expect((await factsOf(sketches, { edit })).waitsOf('module.m[1].c.in')).toEqual(['a.n via module.m']);
  });
});

test('each call of one local module reads its own resources', async () => {
  const files = {
    'root/main.tf': 'module "p" { source = "./m" }\nmodule "q" { source = "./m" }',
    'root/m/main.tf': 'resource "a" "n" {}\nresource "b" "x" { net = a.n.id }',
  };
  const sources = await readFiles(
    Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
    { hclWasm },
  );
  const change = { actions: ['no-op'], before: { id: 'x' }, after: { id: 'x' } };
  const addresses = ['module.p.a.n', 'module.p.b.x', 'module.q.a.n', 'module.q.b.x'];
  const { model } = importPlan({ resource_changes: addresses.map((address) => ({ address, change })) }, sources, {});
  const read = model.instances.flatMap((instance) => instance.arguments.flatMap(({ origins }) => origins));
  expect(read.map(({ group }) => model.groups[group])).toEqual([[0], [2]]);
});
