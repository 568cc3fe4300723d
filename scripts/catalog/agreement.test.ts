import { expect, it } from 'vitest';
import { compareChange } from './agreement';
import type { ResourceChange } from './plan-files';

const FACTS = { forcesReplacement: ['disk.key', 'keepers', 'name'], undecided: ['size'] };

const agreementsOf = (change: ResourceChange['change']): string[] =>
  compareChange({ type: 'x_thing', change }, FACTS).map(({ path, agreement }) => `${path} ${agreement}`);

it('matches replace_paths through indexes, map keys and sets', () => {
  const paths = [['disk', 0, 'key'], ['keepers', 'a'], ['disk'], ['size'], ['disk', 0, 'label']];
  expect(agreementsOf({ actions: ['delete', 'create'], replace_paths: paths })).toEqual([
    'disk.key agrees',
    'keepers.a agrees',
    'disk agrees',
    'size undecided',
    'disk.label disagrees',
  ]);
});

it('objects to an update in place of a forcing argument', () => {
  const before = { name: 'a', size: 1, disk: [{ key: 'a', label: 'a' }] };
  const after = { size: 1, disk: [{ key: 'a', label: 'b' }] };
  expect(agreementsOf({ actions: ['update'], before, after, after_unknown: { name: true } })).toEqual([
    'name disagrees',
    'disk.label agrees',
  ]);
});
