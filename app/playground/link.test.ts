import { expect, test } from 'vitest';
import { packVersions, unpackVersions } from './link';

test('a link gives back both versions', () => {
  const versions = { before: 'a = "ü"\n', after: '' };
  expect(unpackVersions(packVersions(versions))).toEqual(versions);
});

test('a link that is cut short, or holds too much, gives nothing', () => {
  expect(unpackVersions(packVersions({ before: 'a = 1', after: 'a = 2' }).slice(0, -6))).toBeNull();
  expect(unpackVersions(packVersions({ before: '', after: ' '.repeat(2_000_000) }))).toBeNull();
});
