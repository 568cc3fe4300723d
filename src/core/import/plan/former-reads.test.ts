import { expect, test } from 'vitest';
import { factsOf, unchanged } from '../../testing/model-facts';

const nets = {
  'a.old': unchanged('net-1', { computed: { id: 'net-1', zone: 'zone-a' } }),
  'a.new': unchanged('net-2'),
};
const nowReading = (before, dependedOn) => ({
  before: { net: before },
  after: { net: 'next' },
  reads: { net: 'a.new.id' },
  dependedOn,
});
const removed = (before) => ({ before, dependedOn: ['a.old'] });

test.each([
  ['an argument that held its origin was not repointed', nowReading('net-2'), []],
  ['one that was empty read nothing', nowReading(''), ['net <-']],
  [
    'one that held another resource was repointed',
    nowReading('net-1', ['a.old']),
    ['net <- a.old:id (inferred)', '* <- a.old (inferred)'],
  ],
  ['a function may hide the origin, so it stays', nowReading('digest'), ['net <- a.new:id']],
  [
    'a removed resource read what its values show',
    removed({ net: 'net-1' }),
    ['net <- a.old:id (inferred)', '* <- a.old (inferred)'],
  ],
  ['but not by its id or its tags', removed({ id: 'net-1', tags: { net: 'net-1' } }), ['* <- a.old (inferred)']],
  ['nor by a value held under the same name', removed({ zone: 'zone-a' }), ['* <- a.old (inferred)']],
])('%s', async (_, sketch, expected) => {
  expect((await factsOf({ ...nets, 'b.x': sketch })).formerReadsOf('b.x')).toEqual(expected);
});

test('a removed resource depends directly only on the nearest in its stored list', async () => {
  const facts = await factsOf({
    'a.far': unchanged('net-1'),
    'a.near': unchanged('net-2', { dependedOn: ['a.far'] }),
    'b.x': { before: {}, dependedOn: ['a.far', 'a.near'] },
  });
  expect(facts.formerReadsOf('b.x')).toEqual(['* <- a.near (inferred)']);
});
