import { expect, test } from 'vitest';
import { withoutValues } from '../../saved/mask-model';
import { openFixture } from '../../testing/fixtures';
import { findingsOf, kept, sketchedModel } from '../../testing/sketches';
import { SEVERITIES } from './finding';

const FOLDERS = [
  'aws/count-shift-and-renames',
  'aws/failed-apply-name-collision',
  'aws/literal-name-missing-edge',
  'hazards/pulsar-misspelt-tenant',
];

test.each(FOLDERS)('%s is ranked, and gives the same findings without any value', async (folder) => {
  const { model } = await openFixture(folder, ['plan.json']);
  const findings = findingsOf(model);
  const ranks = findings.map(({ severity }) => SEVERITIES.indexOf(severity));
  expect(ranks).toEqual(ranks.toSorted());
  expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);

  expect(JSON.stringify(model.names())).toContain('"quote"');
  expect(JSON.stringify(withoutValues(model).names())).not.toMatch(/quote|shop|media|gateway|acme/);
  const bare = findingsOf(withoutValues(model));
  const withoutText = (all) => all.map((finding) => ({ ...finding, evidence: [], fixes: [] }));
  expect(withoutText(bare)).toEqual(withoutText(findings));
  expect(JSON.stringify(bare)).not.toContain('undefined');
});

test('a sensitive name is never quoted, not even from an unmarked copy', async () => {
  const secret = 'hunter2-role';
  for (const marked of ['role', 'name']) {
    const model = await sketchedModel({
      'aws_iam_role.app': { after: { name: secret }, sensitive: marked === 'name' ? ['name'] : [] },
      'aws_iam_role_policy.logs': { after: { role: secret }, sensitive: marked === 'role' ? ['role'] : [] },
    });
    expect(findingsOf(model)).toHaveLength(1);
    expect(JSON.stringify([model.names, findingsOf(model)])).not.toContain(secret);
  }
});

test('a harmless plan has no findings', async () => {
  const model = await sketchedModel({
    'aws_iam_role.app': { before: { name: 'app', tags: {} }, after: { name: 'app', tags: { Team: 'app' } } },
    'aws_iam_role_policy.logs': { after: { name: 'logs', role: 'app' } },
    'aws_sns_topic.old': { before: { name: 'old' } },
    'random_id.suffix': { before: { byte_length: 4 }, after: { byte_length: 8 }, forces: ['byte_length'] },
  });
  expect(findingsOf(model)).toEqual([]);
});

test('names that every object has are no trouble', async () => {
  const values = JSON.parse('{"name": "constructor", "__proto__": "toString", "constructor": "__proto__"}');
  expect(
    findingsOf(await sketchedModel({ 'constructor.a': kept(values), 'acme_constructor.b': kept(values) })),
  ).toEqual([]);
});

test('five hundred instances of one mistake are one finding with short evidence', async () => {
  const pairs = Array.from({ length: 500 }, (_, index) => [
    [`aws_iam_role.app[${index}]`, { after: { name: `app-${index}` } }],
    [`aws_iam_role_policy.logs[${index}]`, { after: { name: 'logs', role: `app-${index}` } }],
  ]);
  const [finding, ...others] = findingsOf(await sketchedModel(Object.fromEntries(pairs.flat())));
  expect(others).toEqual([]);
  expect(finding.suspectedEdges).toHaveLength(500);
  expect(finding.evidence).toHaveLength(4);
  expect(finding.fixes[0].hcl).toContain('role = aws_iam_role.app[count.index].name');
});

test('lost data comes before what is silently missing, and a loss on both engines first', async () => {
  const { model } = await openFixture('aws/dynamodb-new-local-index');
  const severe = findingsOf(model).filter(({ severity }) => severity === 'high');
  expect(severe.map(({ kind, sides, instances }) => `${kind} ${sides} ${instances[0]}`)).toEqual([
    'data-loss opentofu,pulumi aws_dynamodb_table.orders',
    'data-loss pulumi aws_cloudwatch_log_group.audit',
    'data-loss pulumi aws_cloudwatch_log_stream.audit',
    'stale-dependent opentofu aws_dynamodb_table_item.setting["currency"]',
  ]);
});
