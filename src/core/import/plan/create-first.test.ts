import { expect, test } from 'vitest';
import { factsOf, replaced } from '../../testing/model-facts';

const chain = (upstream, downstream) => ({
  'a.up': replaced('up-1', { createFirst: upstream }),
  'b.down': replaced('down-1', { createFirst: downstream, unknown: ['up'], reads: { up: 'a.up.id' } }),
});
const declaring = ({ model }) =>
  model.blocks.filter((block) => block.declaresCreateFirst).map(({ address }) => address);

test.each([
  ['none is create-first', false, false, []],
  ['only the dependency is', true, false, ['a.up']],
  ['the dependency may have inherited it', true, true, ['b.down']],
])('create_before_destroy is guessed where %s', async (_, upstream, downstream, expected) => {
  expect(declaring(await factsOf(chain(upstream, downstream)))).toEqual(expected);
});

test('the sources outrank the guess', async () => {
  const lifecycle = 'lifecycle { create_before_destroy = true }';
  const hcl = `resource "a" "up" {\n${lifecycle}\n}\nresource "b" "down" {\nup = a.up.id\n${lifecycle}\n}`;
  expect(declaring(await factsOf(chain(true, true), { hcl }))).toEqual(['a.up', 'b.down']);
});
