import { expect, test } from 'vitest';
import { finder } from './test-plans';

const find = finder('deleted-while-held');

test('the group without create-first is deleted under its instances', async () => {
  const findings = await find('aws/security-group-rename');
  expect(findings).toMatchObject([
    {
      severity: 'high',
      sides: ['opentofu', 'pulumi'],
      instances: ['aws_instance.worker[0]', 'aws_instance.worker[1]'],
      causedBy: ['aws_security_group.worker'],
    },
  ]);
  expect(await find('aws/security-group-rename', findings[0].remedy.experiment)).toEqual([]);
});

test('it says when only one engine does it', async () => {
  const [finding] = await find('runs/removed-dependent');
  expect(finding.sides).toEqual(['pulumi']);
  expect(finding.message).toMatch(/^On Pulumi.* only/);
  expect(await find('runs/removed-dependency')).toMatchObject([{ sides: ['opentofu'], instances: ['lab_thing.b'] }]);
});

test.each([
  'runs/holder-updates-cbd',
  'runs/new-value-dbr',
  'aws/instance-ami-same-zone',
  'aws/dynamodb-new-local-index',
])('quiet on %s', async (name) => {
  expect(await find(name)).toEqual([]);
});
