import { expect, test } from 'vitest';
import { lineDiff } from './line-diff';

test('a line that stays between two edits is in no change, and the changes make the new text', () => {
  const old = 'a {\n  count = length(x)\n  force = true\n}\n';
  const text = 'a {\n  for_each = toset(x)\n  force = true\n}\n\nmoved {\n  from = a[0]\n}\n';
  const changes = lineDiff(old, text);
  const [start, end] = [old.indexOf('  force'), old.length - 1];
  expect(changes.filter(({ fromA, toA }) => fromA < end && toA > start)).toEqual([]);
  const patched = changes.reduceRight(
    (sum, one) => sum.slice(0, one.fromA) + text.slice(one.fromB, one.toB) + sum.slice(one.toA),
    old,
  );
  expect(patched).toBe(text);
});
