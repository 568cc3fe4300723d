import { describe, expect, test } from 'vitest';
import { kept } from '../../testing/sketches';
import { factsOf, replaced, unchanged } from '../../testing/model-facts';

const nets = { 'a.one': unchanged('net-1'), 'a.two': unchanged('net-2') };
const usingLocal = (...dependedOn) => kept({ net: 'x' }, { reads: { net: 'local.net' }, dependedOn });

describe('a hidden local', () => {
  test('reads only what all its users depend on', async () => {
    const facts = await factsOf({ ...nets, 'b.x': usingLocal('a.one', 'a.two'), 'b.y': usingLocal('a.two') });
    expect(facts.linksOf('local.net')).toEqual(['hidden a.two (inferred)']);
  });

  test('does not take its unknown value from a depends_on target', async () => {
    const user = {
      ...usingLocal('a.one', 'a.two'),
      after: {},
      unknown: ['net'],
    };
    const facts = await factsOf(
      { 'a.one': replaced('net-1'), 'a.two': replaced('net-2'), 'b.x': user },
      { edit: (plan) => (plan.configuration!.root_module!.resources![2]!.depends_on = ['a.one']) },
    );
    expect(facts.argumentsOf('b.x')).toEqual(['net unknown <- a.two via local.net (inferred)']);
  });

  test('in a module cannot read what only the module’s depends_on names', async () => {
    const facts = await factsOf(
      { ...nets, 'module.m.b.x': { ...usingLocal('a.one', 'a.two'), ...kept({ net: 'net-1 net-2' }) } },
      {
        edit({ configuration }) {
          const root = configuration!.root_module!;
          const module = { resources: [{ ...root.resources!.pop()!, address: 'b.x' }], variables: { net: {} } };
          const expressions = { net: { references: ['a.two.id', 'a.two'] } };
          root.module_calls = { m: { module, expressions, depends_on: ['a.one'] } };
        },
      },
    );
    expect(facts.argumentsOf('module.m.b.x')).toEqual(['net same <- a.two:id via module.m.local.net (inferred)']);
  });

  test('is bounded by any list that names a block which reads it', async () => {
    const facts = await factsOf(
      { ...nets, 'b.x': kept({}, { dependedOn: ['a.one', 'b.unused'] }) },
      {
        edit: (plan) =>
          plan.configuration!.root_module!.resources!.push({
            address: 'b.unused',
            expressions: { net: { references: ['local.net'] } },
          }),
      },
    );
    expect(facts.linksOf('local.net')).toEqual(['hidden a.one (inferred)']);
  });

  test('is not linked to what another of its dependencies implies', async () => {
    const facts = await factsOf({
      ...nets,
      'a.two': unchanged('net-2', { dependedOn: ['a.one'] }),
      'b.x': usingLocal('a.one', 'a.two'),
    });
    expect(facts.linksOf('local.net')).toEqual(['hidden a.two (inferred)']);
  });
});

describe('a stored dependency that no reference explains', () => {
  const digest = 'd41d8cd98f00b204e9800998ecf8427e';

  test.each([
    ['is a link of an unchanged resource', 'same', 'same', ['a.one (inferred)']],
    ['is one of a resource that changes elsewhere', 'old', 'new', ['a.one (inferred)']],
    ['is dropped with the value that showed it', 'net-1', 'new', []],
    ['may have gone into a digest that changes', digest, 'new', []],
  ])('%s', async (_, before, after, expected) => {
    const facts = await factsOf({
      ...nets,
      'b.x': { before: { v: before }, after: { v: after }, dependedOn: ['a.one'] },
    });
    expect(facts.waitsOf('b.x')).toEqual(expected);
  });

  test('is no link where the sources show none', async () => {
    const hcl = 'resource "a" "one" {}\nresource "b" "x" {}';
    const facts = await factsOf({ 'a.one': unchanged('net-1'), 'b.x': kept({}, { dependedOn: ['a.one'] }) }, { hcl });
    expect(facts.linksOf('b.x')).toEqual([]);
  });

  test('is no link where it would close a cycle', async () => {
    const facts = await factsOf({
      'a.one': kept({ v: 'b-1' }, { reads: { v: 'b.x.id' } }),
      'b.x': unchanged('b-1', { dependedOn: ['a.one'] }),
    });
    expect([facts.linksOf('a.one'), facts.linksOf('b.x')]).toEqual([['value b.x'], []]);
  });

  test('is the trigger of a triggered replacement, if it changes', async () => {
    const entry = { action_reason: 'replace_by_triggers' };
    const facts = await factsOf({
      ...nets,
      'a.two': replaced('net-2'),
      'b.x': kept({}, { forces: [], entry, dependedOn: ['a.one', 'a.two'] }),
    });
    expect(facts.triggersOf('b.x')).toEqual(['a.two (inferred)']);
    expect(facts.linksOf('b.x')).toContain('trigger a.two (inferred)');
  });
});
