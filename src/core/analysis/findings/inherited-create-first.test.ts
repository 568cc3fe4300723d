import { expect, test } from 'vitest';
import { finder } from '../../testing/sketches';

const find = finder('inherited-create-first');

test('it names the dependent, and is a guess without the sources', async () => {
  const expected = { instances: ['lab_thing.a'], causedBy: ['lab_thing.b'] };
  expect(await find('runs/cbd-spreads-up')).toMatchObject([{ ...expected, basis: 'assumed' }]);
  expect(await find('runs/cbd-spreads-up', { files: ['tfplan'] })).toMatchObject([{ ...expected, basis: 'known' }]);
});

test('a resource that declares it is left out', async () => {
  const findings = await find('aws/failed-apply-name-collision', { files: ['tfplan'] });
  expect(findings).toMatchObject([{ instances: ['aws_ssm_parameter.config'] }]);
  expect(await find('runs/new-value-cbd')).toEqual([]);
});

test('on Pulumi it spreads through all arguments of a module', async () => {
  expect(await find('runs/module-spreads-cbd', { files: ['tfplan'] })).toMatchObject([{ sides: ['pulumi'] }]);
});
