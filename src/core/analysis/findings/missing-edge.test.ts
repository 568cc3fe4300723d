import { expect, test } from 'vitest';
import { finder, kept } from '../../testing/sketches';

const find = finder('missing-edge');
const role = { 'aws_iam_role.app': { after: { name: 'app' } } };
const attachment = { 'aws_iam_role_policy_attachment.logs': { after: { role: 'app' } } };

test('a composite name is a suspected edge, with the order that fails and the expression that mends it', async () => {
  const [finding, ...others] = await find('hazards/pulsar-bare-string');
  expect(others).toEqual([]);
  expect(finding).toMatchObject({
    severity: 'high',
    instances: ['pulsar_permission_grant.service'],
    causedBy: ['pulsar_namespace.orders'],
    unluckyOrder: ['create pulsar_permission_grant.service', 'create pulsar_namespace.orders'],
  });
  expect(finding.suspectedEdges).toHaveLength(1);
  expect(finding.fixes[0].hcl).toContain('"${pulsar_namespace.orders.tenant}/${pulsar_namespace.orders.namespace}"');
});

test('the finding stays while its unlucky order is played', async () => {
  const [{ id, unluckyOrder }] = await find('hazards/pulsar-bare-string');
  expect(await find('hazards/pulsar-bare-string', { unluckyOrder })).toMatchObject([{ id, unluckyOrder }]);
});

test('a URL names the topic, not the namespace on the way', async () => {
  expect(await find('hazards/pulsar-bare-topic')).toMatchObject([{ causedBy: ['pulsar_topic.events'] }]);
});

test.each(['already-exists', 'depends-on', 'id-reference', 'interpolated', 'never-declared'])(
  'quiet on %s',
  async (name) => {
    expect(await find(`hazards/pulsar-${name}`)).toEqual([]);
  },
);

test('a target that has to exist outranks one in free text', async () => {
  const findings = await find('aws/literal-name-missing-edge');
  expect(findings.map(({ severity, instances }) => [severity, ...instances])).toEqual([
    ['high', 'aws_iam_role_policy_attachment.thumbnailer_logs'],
    ['high', 'aws_lambda_permission.thumbnailer'],
    ['low', 'aws_iam_role_policy.thumbnailer', 'aws_lambda_function.thumbnailer'],
    ['low', 'aws_cloudwatch_log_group.thumbnailer'],
  ]);
  // A log group that waited for its function would find its name taken.
  expect(findings.at(-1).fixes).toEqual([]);
});

test('a provider that no table covers gives a guess', async () => {
  expect(await find('runs/missing-edge')).toMatchObject([
    { basis: 'assumed', instances: ['lab_thing.topic'], causedBy: ['lab_thing.namespace'] },
  ]);
});

test('a reference to the parent alone does not order the child', async () => {
  const findings = await find({
    'acme_tenant.main': kept({ tenant: 'shop' }),
    'acme_space.orders': { after: { tenant: 'shop', space: 'orders' } },
    'acme_grant.read': { after: { space: 'shop/orders' }, reads: { space: 'acme_tenant.main.tenant' } },
  });
  expect(findings).toMatchObject([{ instances: ['acme_grant.read'], causedBy: ['acme_space.orders'] }]);
});

test('namesakes, tags, substrings and other regions are chance', async () => {
  const findings = await find({
    ...role,
    'aws_lambda_function.app': { after: { function_name: 'app', region: 'eu-west-1', tags: { role: 'app' } } },
    'aws_iam_role_policy.other': { after: { name: 'app', role: 'app-legacy' } },
    'aws_lambda_permission.far': { after: { function_name: 'app', region: 'us-east-1' } },
  });
  expect(findings).toEqual([]);
});

test.each([
  ['arn:aws:iam::111122223333:role/service/app', 1],
  ['arn:aws:iam::999999999999:role/app', 0],
  ['arn:aws:iam::111122223333:user/app', 0],
])('%s gives %i', async (arn, count) => {
  const findings = await find({
    ...role,
    'aws_sqs_queue.jobs': kept({ name: 'jobs' }, { computed: { arn: 'arn:aws:sqs:eu-west-1:111122223333:jobs' } }),
    'aws_lambda_function.run': { after: { function_name: 'run', role: arn } },
  });
  expect(findings).toHaveLength(count);
});

test("a policy's principal has to exist, and its resource does not", async () => {
  const arn = 'arn:aws:iam::111122223333:role/app';
  const severityOf = async (statement) => {
    const policy = JSON.stringify({ Statement: [statement] });
    return (await find({ ...role, 'aws_kms_key.main': { after: { policy } } }))[0].severity;
  };
  expect(await severityOf({ Principal: { AWS: arn } })).toBe('high');
  expect(await severityOf({ Resource: arn })).toBe('low');
});

test('a hidden local may be a reference, unless the target reads it too', async () => {
  const holder = { 'aws_iam_role_policy.logs': { after: { role: 'app' }, reads: { role: 'local.name' } } };
  expect(await find({ ...role, ...holder })).toEqual([]);
  const shared = { 'aws_iam_role.app': { after: { name: 'app' }, reads: { name: 'local.name' } } };
  expect(await find({ ...shared, ...holder })).toHaveLength(1);
});

test('an unchanged string is left behind by a rename', async () => {
  const [finding] = await find({
    'aws_iam_role.app': { before: { name: 'app' }, after: { name: 'shop' }, forces: ['name'] },
    'aws_iam_role_policy_attachment.logs': kept({ role: 'app' }),
  });
  expect(finding.message).toContain('will name nothing');
});

test('replacing an existing target, as an experiment, exposes the race', async () => {
  const plan = { 'aws_iam_role.app': kept({ name: 'app' }), ...attachment };
  expect(await find(plan)).toEqual([]);
  expect(await find(plan, { replace: ['aws_iam_role.app'] })).toHaveLength(1);
});

test('other clouds: a resource path, a member string and a nested namespace', async () => {
  const findings = await find({
    'google_pubsub_topic.jobs': { after: { name: 'jobs', project: 'shop' } },
    'google_pubsub_subscription.jobs': { after: { name: 'worker', topic: 'projects/shop/topics/jobs' } },
    'google_service_account.ci': { after: { account_id: 'ci', project: 'shop' } },
    'google_project_iam_member.ci': { after: { member: 'serviceAccount:ci@shop.iam.gserviceaccount.com' } },
    'kubernetes_namespace_v1.shop': { after: { metadata: [{ name: 'shop' }] } },
    'kubernetes_secret_v1.token': { after: { metadata: [{ name: 'token', namespace: 'shop' }] } },
  });
  expect(findings.flatMap(({ causedBy }) => causedBy).toSorted()).toEqual([
    'google_pubsub_topic.jobs',
    'google_service_account.ci',
    'kubernetes_namespace_v1.shop',
  ]);
});

test("a queue's URL, a key's alias and a function's ARN inside another", async () => {
  const uri =
    'arn:aws:apigateway:eu-west-1:lambda:path/2015-03-31/functions/arn:aws:lambda:eu-west-1:111122223333:function:run/invocations';
  const findings = await find({
    'aws_kms_alias.main': { after: { name: 'alias/main' } },
    'aws_sqs_queue.jobs': { after: { name: 'jobs', kms_master_key_id: 'alias/main' } },
    'aws_sqs_queue_policy.jobs': { after: { queue_url: 'https://sqs.eu-west-1.amazonaws.com/111122223333/jobs' } },
    'aws_lambda_function.run': { after: { function_name: 'run' } },
    'aws_api_gateway_integration.run': { after: { uri } },
  });
  expect(findings.flatMap(({ causedBy }) => causedBy).toSorted()).toEqual([
    'aws_kms_alias.main',
    'aws_lambda_function.run',
    'aws_sqs_queue.jobs',
  ]);
});

test('a namespace whose tenant is unknown is still matched, and a topic of the same name is not', async () => {
  const findings = await find({
    'pulsar_tenant.acme': { after: { tenant: 'acme' }, computed: { id: 'acme' } },
    'pulsar_namespace.orders': {
      after: { namespace: 'orders' },
      unknown: ['tenant'],
      reads: { tenant: 'pulsar_tenant.acme.id' },
    },
    'pulsar_topic.orders': {
      after: { tenant: 'acme', namespace: 'other', topic_name: 'orders' },
      reads: { tenant: 'pulsar_tenant.acme.tenant' },
    },
    'pulsar_permission_grant.service': { after: { namespace: 'acme/orders' } },
  });
  expect(findings).toMatchObject([{ causedBy: ['pulsar_namespace.orders'] }]);
});
