import { expect, test } from 'vitest';
import { changedLeaves } from './changed-values';

const leavesOf = (values, mayBeArgument = () => true) =>
  changedLeaves(values, mayBeArgument).map(
    ({ path, planned, cosmetic }) => `${path} ${cosmetic ? 'cosmetic' : planned}`,
  );

test.each([
  ['equal values are no change', { a: [{ b: 1 }] }, { a: [{ b: 1 }] }, {}, []],
  ['a map changes by key', { tags: { a: '1', b: '2' } }, { tags: { a: '1', b: '3' } }, {}, ['tags.b changed']],
  ['an added and a removed argument both change', { a: 'x' }, { b: 'y' }, {}, ['a changed', 'b changed']],
  [
    'a path has no indexes',
    { rule: [{ port: 1 }, { port: 2 }] },
    { rule: [{ port: 1 }, { port: 3 }] },
    {},
    ['rule.port changed'],
  ],
  ['two spellings of "not set" differ only in looks', { a: '' }, { a: null }, {}, ['a cosmetic']],
  ['the order of a known list counts', { a: ['x', 'y'] }, { a: ['y', 'x'] }, {}, ['a changed']],
  ['an unknown map is one leaf', { tags: { a: '1' } }, {}, { tags: true }, ['tags unknown']],
  [
    'a set that gains only an unknown member is unknown',
    { a: ['x', 'y'] },
    { a: ['y', null] },
    { a: [false, true] },
    ['a unknown'],
  ],
  [
    'a set with a new known member changes for certain',
    { a: ['x', 'y'] },
    { a: ['z', null] },
    { a: [false, true] },
    ['a changed'],
  ],
  [
    'blocks that an unknown member reorders change only there',
    {
      rule: [
        { port: 1, peer: 'x' },
        { port: 2, peer: 'y' },
      ],
    },
    { rule: [{ port: 2, peer: 'y' }, { port: 1 }] },
    { rule: [{}, { peer: true }] },
    ['rule.peer unknown'],
  ],
])('%s', (_, before, after, unknown, expected) => {
  expect(leavesOf({ before, after, unknown })).toEqual(expected);
});

test.each([
  ['before', { beforeSensitive: { env: true } }],
  ['after', { afterSensitive: { env: true } }],
  ['as part of the whole object', { afterSensitive: true }],
])('no path names a key of a map that is sensitive %s', (_, marks) => {
  expect(leavesOf({ before: { env: { old: '1' } }, after: { env: { new: '1' } }, ...marks })).toEqual(['env changed']);
});

test('an unknown that cannot be an argument is left out', () => {
  const values = { before: { id: 'x', name: 'y' }, after: {}, unknown: { id: true, name: true } };
  expect(leavesOf(values, (name) => name === 'name')).toEqual(['name unknown']);
});

test('blocks that an edit reorders change only where they were edited', () => {
  const [a, b] = [
    { name: 'a', port: 1 },
    { name: 'b', port: 2 },
  ];
  expect(
    leavesOf({
      before: { rule: [a, b] },
      after: {
        rule: [
          { ...b, port: 3 },
          { ...a, port: 4 },
        ],
      },
    }),
  ).toEqual(['rule.port changed']);
  expect(leavesOf({ before: { rule: [a, b] }, after: { rule: [b, a] } })).toEqual([
    'rule.name changed',
    'rule.port changed',
  ]);
});

test('a new block is no edit of its neighbour', () => {
  const [a, b] = [
    { name: 'a', port: 1 },
    { name: 'b', port: 2 },
  ];
  const leaves = changedLeaves({ before: { rule: [b] }, after: { rule: [a, { ...b, port: 3 }] } }, () => true);
  expect(leaves.map(({ path, block }) => [path, block])).toEqual([
    ['rule.name', { change: 'added', depth: 1 }],
    ['rule.port', undefined],
  ]);
});
