import { describe, expect, test } from 'vitest';
import { compare } from '../comparison';
import { shownRun } from '../describe/analysis';
import { whyOutlines } from '../describe/reports/sections/why';
import { renderText } from '../describe/reports/text';
import { openInvestigation } from '../investigation';
import { findInstances } from '../model/lookup';
import { openFixture } from '../testing/fixtures';
import { sketchedPlan } from '../testing/sketches';

const planOf = (folder) => [folder.endsWith('vpc-cidr-change') ? 'plan.json.gz' : 'plan.json'];
const compared = async (folder, files = planOf(folder), settings = {}) =>
  compare(await openFixture(folder, files), settings);
const reportOf = async (...given) => (await compared(...given)).json();
const endings = ({ consequences }) => [consequences.opentofu, consequences['pulumi-hcl']];

async function sketched(sketches, catalog = {}) {
  const documents = [
    { kind: 'plan', name: 'plan.json', plan: sketchedPlan(sketches) },
    { kind: 'catalog', name: 'catalog.json', catalog },
  ];
  return compare(await openInvestigation(documents), {}).json();
}

describe('data is lost', () => {
  test.each([
    [null, true],
    ['/resourceGroups/ai_shop_managed/providers/Microsoft.OperationalInsights/workspaces/managed-shop-ws', true],
    ['/resourceGroups/shop/providers/Microsoft.OperationalInsights/workspaces/logs', false],
  ])('with Application Insights whose workspace is %s: %s', async (workspace_id, isLost) => {
    const report = await sketched({ 'azurerm_application_insights.shop': { before: { name: 'shop', workspace_id } } });
    expect(report.consequences.opentofu.dataLost).toEqual(isLost ? ['azurerm_application_insights.shop'] : []);
  });

  test('by a plain delete', async () => {
    const report = await reportOf('reports/table-and-key-deleted');
    for (const { dataLost } of endings(report))
      expect(dataLost).toEqual(['aws_dynamodb_table.ledger', 'aws_kms_key.data']);
    expect(report.headline).toMatchObject({ severity: 'high', basis: 'known' });
  });

  test('even with create_before_destroy', async () => {
    const report = await reportOf('reports/volume-replaced-create-first');
    expect(endings(report).map(({ dataLost }) => dataLost)).toEqual([
      ['module.service["api"].aws_ebs_volume.data'],
      [],
    ]);
  });

  test('of a type that a catalog describes', async () => {
    const plan = { 'acme_ledger.main': { before: { name: 'main' } } };
    expect((await sketched(plan)).headline.severity).toBe('none');
    expect((await sketched(plan, { acme_ledger: { data: 'its entries' } })).headline).toMatchObject({
      message: 'Both engines destroy acme_ledger.main and its entries.',
      basis: 'known',
    });
  });

  test('perhaps, where only the name of the type suggests it', async () => {
    const { headline } = await sketched({ 'acme_database.main': { before: { name: 'main' } } });
    expect(headline).toMatchObject({ severity: 'high', basis: 'assumed' });
  });
});

test('a deposed object with the current one’s id takes it along', async () => {
  for (const { missing } of endings(await reportOf('reports/deposed-same-id')))
    expect(missing).toEqual(['aws_sns_topic.events']);
});

describe('a failure that is due', () => {
  const STEP = 'create aws_security_group.proxy';
  const failedIn = ({ chosen }) => shownRun(chosen, 'opentofu').steps.flatMap(({ id, failed }) => (failed ? id : []));

  test('is played, and leaves the rules destroyed', async () => {
    const comparison = await compared('aws/failed-apply-name-collision');
    const { consequences, engines } = comparison.json();
    expect(failedIn(comparison)).toEqual([STEP]);
    expect(consequences.opentofu).toMatchObject({ from: 'prediction', failsAt: [STEP] });
    expect(consequences.opentofu.missing).toEqual(Array(3).fill(expect.stringContaining('ingress_rule.proxy')));
    expect(engines.opentofu.steps.filter(({ start }) => start === null)).toEqual([]);
  });

  test('ends as the log does', async () => {
    const folder = 'aws/failed-apply-name-collision';
    const [predicted] = endings(await reportOf(folder));
    expect(endings(await reportOf(folder, ['plan.json', 'apply.jsonl']))[0]).toEqual({ ...predicted, from: 'log' });
  });

  test('can be switched off', async () => {
    expect(failedIn(await compared('aws/failed-apply-name-collision', undefined, { playFailures: false }))).toEqual([]);
  });

  test('in a race is played only when the race is lost', async () => {
    const { chosen } = await compared('hazards/pulsar-bare-string');
    const { unluckyOrder } = chosen.findings[0];
    expect(chosen.consequences.opentofu.failures).toEqual([]);
    expect(failedIn(await compared('hazards/pulsar-bare-string', undefined, { unluckyOrder }))).toEqual([
      unluckyOrder[0],
    ]);
  });
});

describe('guards', () => {
  test('a refused delete fails the apply and loses nothing', async () => {
    const [{ failsAt, dataLost }] = endings(await reportOf('reports/guarded-deletes'));
    expect(failsAt.toSorted()).toEqual(['delete aws_db_instance.db', 'delete google_sql_database_instance.db']);
    expect(dataLost).toEqual([]);
  });

  test('a resource group refuses while something is in it', async () => {
    const [{ failsAt }] = endings(await reportOf('reports/guarded-deletes', ['group.json']));
    expect(failsAt).toEqual(['delete azurerm_resource_group.rg']);
  });

  test.each([
    ['aws_s3_bucket', { force_destroy: true }, 1],
    ['aws_s3_bucket', { force_destroy: false }, 0],
    ['aws_cloudwatch_log_group', { skip_destroy: true }, 0],
    ['aws_cloudwatch_log_group', { skip_destroy: false }, 1],
  ])('a %s with %o loses data %i times', async (type, before, count) => {
    expect(endings(await sketched({ [`${type}.a`]: { before } }))[0].dataLost).toHaveLength(count);
  });

  test('a record that overwrites does not collide, and Pulumi’s late delete removes it', async () => {
    const [, pulumi] = endings(await reportOf('reports/overwriting-records'));
    expect(pulumi).toMatchObject({ failsAt: [], missing: ['google_dns_record_set.new', 'aws_route53_record.new'] });
    const [{ failsAt }] = endings(await reportOf('reports/overwriting-records', ['app.json']));
    expect(failsAt).toEqual(['create azurerm_linux_web_app.a']);
  });
});

describe('the headline', () => {
  test.each([
    ['aws/vpc-cidr-change', /^Pulumi’s apply would fail halfway, with 7 instances .* OpenTofu would finish/],
    [
      'aws/instance-ami-same-zone',
      /^OpenTofu destroys 2 EBS volumes and their data\. Pulumi keeps them, if availability_zone/,
    ],
    [
      'aws/dynamodb-new-local-index',
      /^Both engines destroy aws_dynamodb_table\.orders and its items\. Pulumi also destroys .*OpenTofu also ends without 2 DynamoDB table items/,
    ],
    ['aws/security-group-rename', /^On both engines the apply would fail halfway/],
    ['reports/policy-renamed', /^Pulumi reports success, but ends without .* On OpenTofu it is a race/],
    [
      'reports/database-role-association',
      /Pulumi replaces aws_db_instance_role_association\.export, which OpenTofu keeps\.$/,
    ],
  ])('of %s', async (folder, message) => {
    expect((await reportOf(folder)).headline).toMatchObject({
      severity: 'high',
      message: expect.stringMatching(message),
    });
  });

  test('leaves out the engine that the reader does not use', async () => {
    const { chosen } = await compared('aws/vpc-cidr-change', undefined, { only: 'opentofu' });
    expect(chosen.headline.sentence).toMatch(/^Expect about \d+ minutes of downtime: 7 instances/);
    expect(JSON.stringify([chosen.headline, chosen.findings, chosen.divergences])).not.toContain('Pulumi');
  });

  test('is not weakened by a guess that it does not rest on', async () => {
    const { headline, guesses } = await reportOf('aws/dynamodb-new-local-index');
    expect([headline.basis, guesses.length > 0]).toEqual(['known', true]);
  });
});

describe('what plan JSON hides', () => {
  test.each(['order-hidden-by-a-local', 'stored-create-first'])('leaves the order of %s assumed', async (name) => {
    expect((await reportOf(`reports/${name}`)).verdict.basis).toBe('assumed');
  });

  test('the binary plan settles', async () => {
    expect((await reportOf('reports/order-hidden-by-a-local', ['plan.json', 'tfplan'])).verdict.basis).toBe('known');
  });
});

test('an id that an update leaves unknown stays the same, so Pulumi keeps its reader', async () => {
  const { divergences } = await reportOf('reports/unknown-id-after-update', ['plan.json', 'tfplan']);
  expect(divergences).toContainEqual(expect.objectContaining({ kind: 'outcome', address: 'terraform_data.domain' }));
});

test('a read in a check block is no finding', async () => {
  expect((await reportOf('reports/check-block-read')).findings).toEqual([]);
});

test('a trigger that is only created is said not to fire', async () => {
  const investigation = await openFixture('reports/create-is-no-trigger', ['plan.json', 'tfplan']);
  const { chosen } = compare(investigation, {});
  const [outline] = whyOutlines(chosen, investigation.details, findInstances(chosen.model, 'terraform_data.setup'));
  expect(renderText(outline).replace(/\s+/g, ' ')).toContain('which is only created');
});
