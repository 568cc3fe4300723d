import { expect, test } from 'vitest';
import { parseReferenceList } from './references';

const spell = (entries) =>
  parseReferenceList(entries, true).map(
    ({ name, selector, path }) => `${name}|${selector?.literal ?? selector ?? ''}|${path.join('.')}`,
  );

test.each([
  [['t.n[0].id', 't.n[0]', 't.n'], ['t.n|0|id']],
  [
    ['t.n[0].id', 't.n[0]', 't.n', 't.n'],
    ['t.n|0|id', 't.n||'],
  ],
  [['t.n', 'count.index'], ['t.n|own|']],
  [['t.n["a.b]"].id', 't.n["a.b]"]', 't.n'], ['t.n|a.b]|id']],
  [
    ['module.m[0].o', 'module.m[0]', 'module.m'],
    ['m|0|o', 'm||'],
  ],
  [['data.t.n.id', 'data.t.n', 'path.module'], ['data.t.n||id']],
])('%j holds %j', (entries, references) => {
  expect(spell(entries)).toEqual(references);
});
