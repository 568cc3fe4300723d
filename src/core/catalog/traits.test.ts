import { expect, test } from 'vitest';
import { typeFacts } from '../input/formats/catalog';
import { TRAIT_GROUPS, traitsOf } from './traits';

test('every entry would pass in a catalog file, and every group gives its source', () => {
  for (const { source, types } of TRAIT_GROUPS) {
    expect(source).toMatch(/\w/);
    for (const [type, traits] of Object.entries(types)) expect([type, typeFacts(traits)]).toEqual([type, null]);
  }
});

test('a catalog adds to the tables, and outranks them', () => {
  const traits = traitsOf({ aws_s3_bucket: { data: 'our invoices' } }, 'aws_s3_bucket');
  expect(traits).toMatchObject({ data: 'our invoices', unique: ['bucket'] });
});
