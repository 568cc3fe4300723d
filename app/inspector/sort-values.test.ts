import { expect, test } from 'vitest';
import { sortValues } from './sort-values';

const row = (path, before, after, flags = {}) => ({ path, before, after, changed: before !== after, ...flags });
const paths = (rows) => rows.map(({ path }) => path).join(' ');
const unknown = (path) => row(path, '"old"', null, { unknown: true });

test('a replacement leads with what forces it, and leaves its noise for later', () => {
  const { telling, rest } = sortValues([
    row('type', '"small"', '"small"'),
    row('size', '0', '20'),
    row('hibernation', 'false', null),
    ...['arn', 'id', 'ip', 'zone'].map(unknown),
    row('ami', '"a"', '"b"', { forces: true }),
  ]);
  expect(paths(telling)).toBe('ami size');
  expect(paths(rest)).toBe('hibernation arn id ip zone type');
});

test('an update shows a default that is unset, and its few unknowns', () => {
  expect(paths(sortValues([unknown('value'), row('enabled', 'false', null)]).telling)).toBe('enabled value');
});
