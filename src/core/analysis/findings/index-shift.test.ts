import { expect, test } from 'vitest';
import { finder, kept } from '../../testing/sketches';

const find = finder('index-shift');
const queue = (from, to) => ({
  before: from && { name: from },
  after: to && { name: to },
  forces: from && to && ['name'],
});

test('blocks over one list are one finding, with moved blocks to keys', async () => {
  const [finding, ...others] = await find('aws/count-shift-and-renames', { only: 'opentofu' });
  expect(others).toEqual([]);
  expect(finding.instances).toContain('aws_ecr_repository.service[1]');
  expect(finding.instances).toContain('aws_ecr_lifecycle_policy.service[3]');
  expect(finding.instances.join()).not.toMatch(/\[0\]|log_group/);
  expect(finding.fixes[0].text).toContain('The keys are guessed');
  expect(finding.fixes[0].hcl).toContain(
    'from = aws_ecr_repository.service[4]\n  to   = aws_ecr_repository.service["search"]',
  );
});

test('a name that moves to a lower index is still taken on Pulumi', async () => {
  const [{ endings }] = await find('aws/count-shift-and-renames');
  expect(endings).toEqual([
    expect.stringMatching(/^OpenTofu: the apply may fail .* It is a race\.$/),
    expect.stringMatching(/^Pulumi: the apply fails while creating aws_ecr_repository\.service\[3\]/),
  ]);
});

test('a block that follows by index is moved too', async () => {
  const [finding] = await find('runs/count-index-shift');
  expect(finding.fixes[0].hcl).toContain('from = lab_thing.b[2]\n  to   = lab_thing.b["z"]');
});

test('an item that joins shifts the rest as well', async () => {
  const [finding] = await find({ 'aws_sqs_queue.q[0]': queue('b', 'a'), 'aws_sqs_queue.q[1]': queue(undefined, 'b') });
  expect(finding.message).toMatch(/^An item joined/);
});

test('quiet when the last item leaves, or one is renamed', async () => {
  const findings = await find({
    'aws_sqs_queue.q[0]': kept({ name: 'a' }),
    'aws_sqs_queue.q[1]': queue('b', 'd'),
    'aws_sqs_queue.q[2]': queue('c', undefined),
  });
  expect(findings).toEqual([]);
});

test('servers that differ only by their Name tag are relabelled, and the wrong one goes', async () => {
  const server = (Name) => ({ ami: 'ami-1', tags: { Name } });
  const findings = await find({
    'aws_instance.app[0]': { before: server('web'), after: server('db') },
    'aws_instance.app[1]': { before: server('db') },
  });
  expect(findings).toMatchObject([{ severity: 'medium', instances: ['aws_instance.app[0]', 'aws_instance.app[1]'] }]);
});
