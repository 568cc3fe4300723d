import { describe, expect, test } from 'vitest';
import { kept } from '../../testing/sketches';
import { factsOf, replaced, unchanged } from '../../testing/model-facts';

const reads = { net: 'a.net.id' };

describe('beside a replaced a.net', () => {
  test.each([
    ['a constant that stays is not listed', kept({ size: 1 }), []],
    ['an edited constant changes', { before: { size: 1 }, after: { size: 2 } }, ['size changed']],
    ['a replace path forces', replaced('b-1'), ['size changed forces']],
    ['a removed argument changes', { before: { size: 1 }, after: {} }, ['size changed']],
    ['an empty string that turns null is no change', { before: { note: '' }, after: { note: null } }, []],
    [
      'unless the plan blames it',
      { before: { note: '' }, after: { note: null }, forces: ['note'] },
      ['note changed forces'],
    ],
    [
      'an unknown keeps its origin',
      { before: { net: 'net-1' }, after: {}, unknown: ['net'], reads },
      ['net unknown <- a.net:id'],
    ],
    ['so does one of a new resource', { after: {}, unknown: ['net'], reads }, ['net unknown <- a.net:id']],
    [
      'an unknown that had no value was rewritten',
      { before: { net: null }, after: {}, unknown: ['net'], reads },
      ['net unknown rewritten <- a.net:id'],
    ],
    [
      'what stays known while its origin is unknown is ignored',
      kept({ net: 'net-1' }, { reads }),
      ['net same ignored <- a.net:id'],
    ],
    [
      'what reads a known attribute is not',
      kept({ size: 2 }, { reads: { size: 'a.net.size' } }),
      ['size same <- a.net:size'],
    ],
    [
      'a null argument that the provider fills in is not unknown',
      replaced('b-1', { before: { size: 1, zone: 'z' }, unknown: ['zone'], references: { zone: ['var.zone'] } }),
      ['size changed forces'],
    ],
    [
      'old values say which key of an object reads what',
      {
        before: { tags: { net: 'net-1', team: 'x' } },
        after: { tags: { team: 'x' } },
        reads: { tags: 'a.net.id' },
        change: { actions: ['update'], after_unknown: { tags: { net: true } } },
      },
      ['tags.net unknown <- a.net:id'],
    ],
  ])('%s', async (_, sketch, expected) => {
    const facts = await factsOf({ 'a.net': replaced('net-1'), 'b.x': sketch });
    expect(facts.argumentsOf('b.x')).toEqual(expected);
  });
});

test.each([
  ['the key of a map that reads something is named', [], ['env.KEY same <- a.net:id']],
  ['but not that of a sensitive map', ['env'], ['env same <- a.net:id']],
])('%s', async (_, sensitive, expected) => {
  const reader = kept({ env: { KEY: 'net-1' } }, { reads: { env: 'a.net.id' }, sensitive });
  expect((await factsOf({ 'a.net': unchanged('net-1'), 'b.x': reader })).argumentsOf('b.x')).toEqual(expected);
});

test.each([
  ['goes back to the recorded value has drifted', 1, ['size changed drifted']],
  ['goes elsewhere was edited', 2, ['size changed']],
])('a value changed outside that %s', async (_, size, expected) => {
  const drift = { address: 'a.x', change: { actions: ['update'], before: { size: 1 }, after: { size: 5 } } };
  const facts = await factsOf(
    { 'a.x': { before: { size: 5 }, after: { size } } },
    { edit: (plan) => (plan.resource_drift = [drift]) },
  );
  expect(facts.argumentsOf('a.x')).toEqual(expected);
});

test.each([
  ['[tags]', ['net same <- a.net:id', 'tags.a same ignored <- a.net:id']],
  ['all', ['net same ignored <- a.net:id', 'tags.a same ignored <- a.net:id']],
])('the sources say what ignore_changes = %s covers', async (list, expected) => {
  const hcl = `resource "a" "net" {}
    resource "b" "x" {
      net  = a.net.id
      tags = { a = a.net.id }
      lifecycle { ignore_changes = ${list} }
    }`;
  const reader = kept({ net: 'net-1', tags: { a: 'net-1' } }, { reads });
  expect((await factsOf({ 'a.net': unchanged('net-1'), 'b.x': reader }, { hcl })).argumentsOf('b.x')).toEqual(expected);
});

describe('a dynamic block, which plan JSON leaves out,', () => {
  const hidden = { references: { rule: null }, dependedOn: ['a.net'] };

  test('is traced by its values when it stays', async () => {
    const facts = await factsOf({ 'a.net': unchanged('net-1'), 'b.x': kept({ rule: [{ peer: 'net-1' }] }, hidden) });
    expect(facts.argumentsOf('b.x')).toEqual(['rule same nested <- a.net:id (inferred)']);
  });

  test.each([
    ['is traced when it turns unknown with its origin', replaced, ['rule.peer unknown nested <- a.net:id (inferred)']],
    ['counts as the same when its origin stays known', unchanged, ['rule same nested <- a.net:id (inferred)']],
  ])('%s', async (_, net, expected) => {
    const change = { after_unknown: { rule: [{ peer: true }] } };
    const reader = { before: { rule: [{ peer: 'net-1' }] }, after: { rule: [{}] }, change, ...hidden };
    expect((await factsOf({ 'a.net': net('net-1'), 'b.x': reader })).argumentsOf('b.x')).toEqual(expected);
  });
});

test('a change names the variable that it is set from', async () => {
  const facts = await factsOf({
    'a.x': { before: { size: 1 }, after: { size: 2 }, references: { size: ['var.size'] } },
  });
  expect(facts.edit('a.x').arguments.get('size').inputs).toEqual(['var.size']);
});

test('only a change that no origin accounts for is an edit', async () => {
  const facts = await factsOf({
    'a.net': replaced('net-1'),
    'b.x': { before: { net: 'net-1', size: 1 }, after: { size: 2 }, unknown: ['net'], reads },
  });
  expect([...facts.edit('b.x').arguments.keys()]).toEqual(['size']);
});
