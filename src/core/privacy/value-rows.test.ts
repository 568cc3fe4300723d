import { expect, it } from 'vitest';
import { valueRows } from './value-rows';

const unmasked = (text) => text;
const PLAIN = { unknown: false, sensitive: false, changed: false, forces: false };

it('flattens values, and marks what changes, forces and is unknown', () => {
  const values = {
    before: { id: 'i-1', unset: null, disk: [{ size: 8, type: 'gp3' }], tags: { 'a.b': 'x' } },
    after: { unset: null, disk: [{ size: 16, type: 'gp3' }], tags: {} },
    unknown: { id: true, disk: [{}] },
    replacePaths: ['disk'],
    applied: { id: 'i-2', extra: 'not planned' },
  };
  expect(valueRows(values, unmasked, false)).toEqual([
    { ...PLAIN, path: 'disk[0].size', before: '8', after: '16', changed: true, forces: true },
    { ...PLAIN, path: 'disk[0].type', before: '"gp3"', after: '"gp3"' },
    { ...PLAIN, path: 'id', before: '"i-1"', after: null, unknown: true, changed: true, applied: '"i-2"' },
    { ...PLAIN, path: 'tags["a.b"]', before: '"x"', after: null, changed: true },
  ]);
});

it('hides a marked collection whole and on both sides, and still tells that it changes', () => {
  const values = { before: { data: { a: 1 } }, after: { data: { b: 1 } }, afterSensitive: { data: true } };
  const row = { ...PLAIN, path: 'data', sensitive: true, changed: true };
  expect(valueRows(values, unmasked, false)).toEqual([{ ...row, before: '(sensitive)', after: '(sensitive)' }]);
  expect(valueRows(values, unmasked, true)).toEqual([{ ...row, before: '{"a":1}', after: '{"b":1}' }]);
});

it('hides a marked value inside a collection that was unknown as a whole', () => {
  const values = {
    before: null,
    after: {},
    unknown: { keys: true },
    afterSensitive: { keys: [{ pin: true }] },
    applied: { keys: [{ pin: 7, name: 'n' }] },
  };
  expect(valueRows(values, unmasked, false).map(({ path, applied }) => [path, applied])).toEqual([
    ['keys[0].name', '"n"'],
    ['keys[0].pin', '(sensitive)'],
  ]);
});

it('hides a secret in a value whose type changes', () => {
  const values = { before: { input: 'plain' }, after: { input: { key: 'hunter2' } } };
  const [row] = valueRows(values, (text) => text.replaceAll('hunter2', '(sensitive)'), false);
  expect(row.after).toBe('{"key":"(sensitive)"}');
});

it('treats __proto__ as any other key', () => {
  const values = { before: { tags: {} }, after: JSON.parse('{"tags":{"__proto__":"x"}}') };
  expect(valueRows(values, unmasked, false)).toMatchObject([{ path: 'tags.__proto__', before: null, after: '"x"' }]);
});
