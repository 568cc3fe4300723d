import { expect, test } from 'vitest';
import { finder } from '../../testing/sketches';

const find = finder('outage');

test('it says which engine has the wider gap', async () => {
  const [finding] = await find('aws/instance-ami-same-zone');
  expect(finding).toMatchObject({ severity: 'high', causedBy: ['aws_instance.server'] });
  expect(finding.message).toMatch(
    /^OpenTofu destroys .*aws_ebs_volume\.store.* On Pulumi the gap is only for 2 volume attachments\.$/,
  );
});

test('the fix that it offers closes the gap', async () => {
  const [finding] = await find('runs/new-value-dbr');
  expect(finding.instances).toEqual(['lab_thing.a', 'lab_thing.b']);
  expect(await find('runs/new-value-dbr', finding.fixes[0].settings)).toEqual([]);
});

test('create_before_destroy comes with a generated name where the old one would be kept', async () => {
  const [finding] = await find({
    'aws_lb_target_group.web': {
      before: { name: 'web', port: 80 },
      after: { name: 'web', port: 81 },
      forces: ['port'],
    },
  });
  expect(finding.fixes[0].hcl).toMatch(/name_prefix = "web-".*create_before_destroy = true/s);
});

test('a failed create leaves the gap open', async () => {
  const [finding] = await find('runs/holder-updates-dbr', { fail: 'create lab_thing.a' });
  expect(finding.evidence[0]).toContain('stays destroyed');
});

test('a length is given only for a type whose duration is known', async () => {
  const renamed = { before: { name: 'a' }, after: { name: 'b' }, forces: ['name'] };
  const [slow] = await find({ 'azurerm_api_management.api': renamed });
  expect(Number(/about (\d+) minutes/.exec(slow.evidence[0])[1])).toBeGreaterThan(30);
  expect(await find({ 'acme_gateway.api': renamed })).toMatchObject([{ evidence: [] }]);
});

test.each(['runs/holder-updates-cbd', 'runs/builtin-same-value-dbr', 'aws/literal-name-missing-edge'])(
  'quiet on %s',
  async (name) => {
    expect(await find(name)).toEqual([]);
  },
);
