import { expect, test } from 'vitest';
import { finder, kept } from '../../testing/sketches';

const find = finder('undeclared-target');

test('a name under a managed parent is unproven, and a data source would check it', async () => {
  const [finding] = await find('hazards/pulsar-never-declared');
  expect(finding).toMatchObject({ basis: 'assumed', severity: 'medium', causedBy: ['pulsar_tenant.acme'] });
  expect([finding.advice, finding.fixes]).toEqual([expect.stringContaining('data source'), []]);
});

test('one typo suggests the near match', async () => {
  const [finding] = await find('hazards/pulsar-misspelt-tenant');
  expect(finding.message).toContain('a resource of type pulsar_namespace');
  expect(finding.message).toContain('Did you mean pulsar_namespace.orders?');
});

test.each(['hazards/pulsar-bare-string', 'hazards/pulsar-already-exists', 'aws/literal-name-missing-edge'])(
  'quiet on %s',
  async (name) => {
    expect(await find(name)).toEqual([]);
  },
);

test.each([
  ['worker-role-1', 'wroker-role-1', 1],
  ['worker-role', 'worker_role', 1],
  ['worker-role', 'worker-roles', 1],
  ['worker-role-1', 'worker-role-2', 0],
  ['worker-role-a', 'worker-role-b', 0],
  ['worker-role', 'managed-elsewhere', 0],
])('beside the role %s, %s gives %i', async (name, role, count) => {
  const plan = { 'aws_iam_role.worker': kept({ name }), 'aws_iam_role_policy.logs': { after: { role } } };
  expect(await find(plan)).toHaveLength(count);
});

test('the parent may be named in another argument', async () => {
  const topic = (tenant) => ({
    'pulsar_tenant.acme': kept({ tenant: 'acme' }),
    'pulsar_topic.events': { after: { tenant, namespace: 'orders', topic_name: 'events' } },
  });
  expect(await find(topic('acme'))).toMatchObject([{ causedBy: ['pulsar_tenant.acme'] }]);
  expect(await find(topic('public'))).toEqual([]);
});

test('a string that the existing object holds already is proven', async () => {
  const grant = { namespace: 'acme/orders', role: 'service' };
  const findings = await find({
    'pulsar_tenant.acme': kept({ tenant: 'acme' }),
    'pulsar_permission_grant.service': { before: { ...grant, actions: ['produce'] }, after: { ...grant, actions: [] } },
  });
  expect(findings).toEqual([]);
});

test('a file path that starts like a managed name is no resource', async () => {
  const withArgument = (name) => ({
    'acme_tenant.shop': kept({ tenant: 'shop' }),
    'acme_job.sync': { after: { [name]: 'shop/orders' } },
  });
  expect(await find(withArgument('source_path'))).toEqual([]);
  expect(await find(withArgument('space'))).toHaveLength(1);
});
