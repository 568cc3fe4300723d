import { expect, test } from 'vitest';
import { finder, kept } from '../../testing/sketches';

const find = finder('name-collision');
const replaced = (before, after, rest) => ({ before, after, forces: ['description'], createFirst: true, ...rest });

test('a fixed name collides, and OpenTofu has deleted the rules by then', async () => {
  const [finding, ...others] = await find('aws/failed-apply-name-collision');
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ severity: 'high', basis: 'known', instances: ['aws_security_group.proxy'] });
  expect(finding.endings).toEqual([
    'OpenTofu: the apply fails while creating aws_security_group.proxy, and leaves 3 ingress rules destroyed.',
    'Pulumi: the apply fails while creating aws_security_group.proxy.',
  ]);
});

test('quiet when the name changes', async () => {
  expect(await find('aws/security-group-rename')).toEqual([]);
});

test('quiet when the name is generated, may repeat, or lies elsewhere', async () => {
  const findings = await find({
    'aws_security_group.a': replaced(
      { name_prefix: 'a', description: '1' },
      { name_prefix: 'a', description: '2' },
      { computed: { name: 'a123' } },
    ),
    'aws_route53_zone.b': replaced({ name: 'b', description: '1' }, { name: 'b', description: '2' }),
    'aws_security_group.c': replaced(
      { name: 'c', vpc_id: 'vpc-1' },
      { name: 'c', vpc_id: 'vpc-2' },
      { forces: ['vpc_id'] },
    ),
  });
  expect(findings).toEqual([]);
});

test('quiet when it moves into a parent that is new', async () => {
  const findings = await find({
    'aws_vpc.main': replaced(
      { cidr_block: '10.0.0.0/16' },
      { cidr_block: '10.1.0.0/16' },
      { forces: ['cidr_block'], computed: { id: 'vpc-0a1b2c3d4e5f' } },
    ),
    'aws_security_group.web': replaced(
      { name: 'web', vpc_id: 'vpc-0a1b2c3d4e5f' },
      { name: 'web' },
      { unknown: ['vpc_id'], forces: ['vpc_id'], reads: { vpc_id: 'aws_vpc.main.id' } },
    ),
  });
  expect(findings).toEqual([]);
});

test('a type that upserts ends up deleted', async () => {
  const [finding] = await find(
    { 'aws_sns_topic.a': kept({ name: 'a' }) },
    { replace: ['aws_sns_topic.a'], createFirst: ['aws_sns_topic.a'] },
  );
  expect(finding.message).toContain('the delete then removes it');
});

test('a name that outlasts the delete fails the create, unless a setting frees it', async () => {
  const replace = ['aws_secretsmanager_secret.token'];
  const secret = (days) => ({ [replace[0]]: kept({ name: 'token', recovery_window_in_days: days }) });
  expect((await find(secret(30), { replace }))[0].message).toContain('recovery window');
  expect(await find(secret(0), { replace })).toEqual([]);
});

test('a machine that keeps its network interface cannot be created first', async () => {
  const machine = (name) => ({ name, network_interface_ids: ['/subscriptions/0/networkInterfaces/web'] });
  const findings = await find({
    'azurerm_linux_virtual_machine.web': replaced(machine('a'), machine('b'), { forces: ['name'] }),
  });
  expect(findings).toMatchObject([{ severity: 'high', message: expect.stringContaining('network_interface_ids') }]);
});

test('for an unfamiliar type it is a guess', async () => {
  const findings = await find({
    'acme_pool.a': replaced({ name: 'a', description: '1' }, { name: 'a', description: '2' }),
  });
  expect(findings).toMatchObject([{ severity: 'medium', basis: 'assumed' }]);
});
