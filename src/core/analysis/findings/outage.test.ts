import { expect, test } from 'vitest';
import { finder } from '../../testing/sketches';

const find = finder('outage');

test('data lost to an unknown value comes first, with the engine that does it', async () => {
  const [finding] = await find('aws/instance-ami-same-zone');
  expect(finding).toMatchObject({
    severity: 'high',
    sides: ['opentofu'],
    instances: ['aws_ebs_volume.store["data"]', 'aws_ebs_volume.store["wal"]'],
    causedBy: ['aws_instance.server'],
    moment: { side: 'opentofu', step: 'delete aws_ebs_volume.store["data"]' },
  });
  expect(finding.message).toContain('Only a value that is unknown');
  expect(finding.evidence[0]).toContain('has to wait for create aws_instance.server');
  expect(finding.remedy.text).toContain('availability_zone');
});

test('data that only Pulumi destroys is a finding of its own', async () => {
  const findings = await find('aws/dynamodb-new-local-index');
  const sidesOf = (address) => findings.find(({ instances }) => instances.includes(address)).sides;
  expect(sidesOf('aws_dynamodb_table.orders')).toEqual(['opentofu', 'pulumi']);
  expect(sidesOf('aws_cloudwatch_log_group.audit')).toEqual(['pulumi']);
});

test('the experiment that it offers closes the gap', async () => {
  const [finding] = await find('runs/new-value-dbr');
  expect(finding.instances).toEqual(['lab_thing.a', 'lab_thing.b']);
  expect(await find('runs/new-value-dbr', finding.remedy.experiment)).toEqual([]);
});

test('it says when a kept name stands in the way of create-first', async () => {
  const [finding] = await find({
    'aws_lb_target_group.web': {
      before: { name: 'web', port: 80 },
      after: { name: 'web', port: 81 },
      forces: ['port'],
    },
  });
  expect(finding.remedy.text).toContain('would not close the gap');
});

test('a failed create leaves the gap open', async () => {
  const [finding] = await find('runs/holder-updates-dbr', { fail: 'create lab_thing.a' });
  expect(finding.evidence[0]).toContain('stays deleted');
});

test.each(['runs/holder-updates-cbd', 'runs/builtin-same-value-dbr', 'aws/literal-name-missing-edge'])(
  'quiet on %s',
  async (name) => {
    expect(await find(name)).toEqual([]);
  },
);

test('a name that outlasts the delete may fail the create', async () => {
  const secret = { before: { name: 'token' }, after: { name: 'token' } };
  const [finding] = await find(
    { 'aws_secretsmanager_secret.token': secret },
    { replace: ['aws_secretsmanager_secret.token'] },
  );
  expect(finding.message).toContain('stays taken for its recovery window');
});
