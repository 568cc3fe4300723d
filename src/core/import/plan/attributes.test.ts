import { expect, test } from 'vitest';
import { kept } from '../../testing/sketches';
import { factsOf, replaced } from '../../testing/model-facts';

/** What the model says of `a.x`'s attribute once something reads it. */
async function attributeOf(name, sketches) {
  const facts = await factsOf({ ...sketches, 'b.reader': { after: { v: '' }, reads: { v: `a.x.${name}` } } });
  return facts.instance('a.x').attributes[name];
}

test.each([
  ['id', { planned: 'unknown', configured: false }],
  ['size', { planned: 'changed', configured: true }],
  ['name', { planned: 'same', configured: true }],
])('the %s of a replaced object is %o', async (name, expected) => {
  const sketch = replaced('x-1', { before: { size: 1, name: 'web' }, after: { size: 2, name: 'web' } });
  expect(await attributeOf(name, { 'a.x': sketch })).toMatchObject(expected);
});

test.each([
  ['', 'empty', []],
  ['i-0abc12', 'generated', []],
  ['available', 'plain', []],
  ['arn:role/web-2', 'plain', ['name']],
  ['web-2:7f3a', 'generated', ['name']],
  ['web-23', 'generated', []],
])('a computed "%s" beside the name web-2 looks %s, built from %j', async (arn, look, builtFrom) => {
  const { shape } = await attributeOf('arn', { 'a.x': kept({ name: 'web-2' }, { computed: { arn } }) });
  expect(shape).toMatchObject({ look, builtFrom });
});

test.each([
  ['an unrelated resource shares are not generated', [], 'plain'],
  ['only a dependent shares are', ['a.x'], 'generated'],
])('digits that %s', async (_, dependedOn, look) => {
  const { shape } = await attributeOf('arn', {
    'a.x': kept({}, { computed: { arn: 'arn:123456:one' } }),
    'a.y': kept({}, { computed: { arn: 'arn:123456:two' }, dependedOn }),
  });
  expect(shape.look).toBe(look);
});

test.each([
  ['zone-a', [0]],
  ['zone-b', []],
])('a computed %s is shared with dependencies %j', async (zone, sharedWith) => {
  const { shape } = await attributeOf('zone', {
    'a.subnet': kept({ zone: 'zone-a' }),
    'a.unrelated': kept({ zone }),
    'a.x': kept({}, { computed: { zone }, dependedOn: ['a.subnet'] }),
  });
  expect(shape.sharedWith).toEqual(sharedWith);
});
