import { expect, test } from 'vitest';
import { analyze } from '../../describe/analysis';
import { findInstances } from '../../model/lookup';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { finder, sketchedModel } from '../../testing/sketches';

const find = finder('same-object-twice');

test('a rename without moved: each engine has its own outcome', async () => {
  const [finding, ...others] = await find('aws/count-shift-and-renames');
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ instances: ['aws_sns_topic.deploy_alerts'], causedBy: ['aws_sns_topic.alerts'] });
  expect(finding.endings).toEqual([
    expect.stringMatching(/^OpenTofu: the apply may end without .* It is a race/),
    'Pulumi: the apply stops earlier. If it got this far, it would end without aws_sns_topic.deploy_alerts.',
  ]);
  expect(finding.fixes[0].hcl).toBe('moved {\n  from = aws_sns_topic.alerts\n  to   = aws_sns_topic.deploy_alerts\n}');
});

test('going from count to for_each is one finding', async () => {
  const findings = await find({
    'aws_iam_user.team[0]': { before: { name: 'ada' } },
    'aws_iam_user.team[1]': { before: { name: 'bo' } },
    'aws_iam_user.team["ada"]': { after: { name: 'ada' } },
    'aws_iam_user.team["bo"]': { after: { name: 'bo' } },
  });
  expect(findings).toMatchObject([{ causedBy: ['aws_iam_user.team[0]', 'aws_iam_user.team[1]'] }]);
});

test('without a unique name, equal settings are only a guess', async () => {
  const volume = { availability_zone: 'eu-west-1a', size: 500 };
  const findings = await find({ 'aws_ebs_volume.old': { before: volume }, 'aws_ebs_volume.new': { after: volume } });
  expect(findings).toMatchObject([{ severity: 'high', basis: 'assumed' }]);
});

test('quiet with a moved block, another name, another region or another parent', async () => {
  expect(await find('runs/rename-with-moved')).toEqual([]);
  const findings = await find({
    'aws_sqs_queue.old': { before: { name: 'jobs', region: 'eu-west-1' } },
    'aws_sqs_queue.far': { after: { name: 'jobs', region: 'us-east-1' } },
    'aws_sqs_queue.other': { after: { name: 'mail', region: 'eu-west-1' } },
    'aws_iam_role_policy.old': { before: { name: 'logs', role: 'a' } },
    'aws_iam_role_policy.new': { after: { name: 'logs', role: 'b' } },
  });
  expect(findings).toEqual([]);
});

test.each([
  ['ConfigMap', 'low'],
  ['PersistentVolumeClaim', 'high'],
])('what the old object holds sets the severity: a %s', async (kind, severity) => {
  const values = { manifest: { kind, metadata: { name: 'app' } }, computed_fields: ['metadata.labels'] };
  const findings = await find({
    'kubernetes_manifest.old': { before: values },
    'kubernetes_manifest.new': { after: values },
  });
  expect(findings).toMatchObject([{ severity }]);
});

const KNOWN_VALUE = { after: { target: 'alerts-2' }, unknown: [], reads: { target: 'aws_sns_topic.new.name' } };

test.each([
  ['held the old object’s value', 'arn:topic:alerts', {}, 'none', 'known'],
  ['depended on it, and hides what it read', 'c2VjcmV0', {}, 'none', 'assumed'],
  ['never depended on it', 'arn:topic:other', { dependedOn: [] }, 'replace', 'known'],
  ['has a new value that is known', 'alerts', KNOWN_VALUE, 'replace', 'known'],
])('after the move, a reader that %s', async (_, target, otherwise, action, basis) => {
  const model = await sketchedModel({
    'aws_sns_topic.old': { before: { name: 'alerts' }, computed: { arn: 'arn:topic:alerts' } },
    'aws_sns_topic.new': { after: { name: 'alerts' }, computed: { arn: '' } },
    'acme_hook.reader': {
      before: { target },
      after: {},
      unknown: ['target'],
      forces: ['target'],
      reads: { target: 'aws_sns_topic.new.arn' },
      dependedOn: ['aws_sns_topic.old'],
      ...otherwise,
    },
  });
  const edits = [{ kind: 'moved', address: 'aws_sns_topic.old', target: 'aws_sns_topic.new' }];
  const { runs, verdict } = analyze(model, { ...DEFAULT_SETTINGS, edits });
  const [reader] = findInstances(model, 'acme_hook.reader');
  expect([runs.opentofu, runs.pulumi].map(({ decisions }) => decisions[reader].action)).toEqual([action, action]);
  expect([runs.opentofu.decisions[reader].basis, verdict.basis]).toEqual([basis, basis]);
});
