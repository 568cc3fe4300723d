import { expect, test } from 'vitest';
import { openPlan } from '../..';
import { gatedAudit, meets } from '../../gate';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { openFixture } from '../../testing/fixtures';
import { kept, sketchedPlan } from '../../testing/sketches';
import { analyze } from '../analysis';
import { audit } from './audit';
import { jsonAudit } from './report';

function finished(work) {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

async function audited(folder, files, settings = {}) {
  const { model } = await openFixture(folder, files);
  const result = finished(audit(model, { ...DEFAULT_SETTINGS, ...settings }));
  return { model, result, json: jsonAudit(result) };
}

const opened = (sketches) => openPlan([{ name: 'plan.json', content: JSON.stringify(sketchedPlan(sketches)) }]);
const sketched = async (sketches, options) => (await (await opened(sketches)).audit(options)).json();
const rowOf = ({ blocks }, block) => blocks.find((row) => row.block === block);
const AMI = ['aws/instance-ami-same-zone', ['plan.json', 'tfplan']];
const VOLUMES = ['aws_ebs_volume.store["data"]', 'aws_ebs_volume.store["wal"]'];

test('it leads with the nearest replacement that destroys other data', async () => {
  const { json } = await audited(...AMI);
  expect(json.blocks[0]).toMatchObject({
    block: 'aws_instance.server',
    arguments: ['ami', 'subnet_id'],
    differing: VOLUMES,
    engines: { opentofu: { dataLost: VOLUMES }, 'pulumi-hcl': { dataLost: [] } },
  });
  expect(json.headline.message).toMatch(/^If aws_instance\.server is replaced: OpenTofu destroys 2 EBS volumes/);
});

test('a row is what the plan did when that replacement was real', async () => {
  const { model, result } = await audited(...AMI);
  const actionsOf = (settings) =>
    Object.values(analyze(model, settings).runs).map(({ decisions }) => decisions.map(({ action }) => action));
  expect(actionsOf(result.rows[0].settings)).toEqual(actionsOf(DEFAULT_SETTINGS));
});

test('it says which edits destroy a store, and on which engine', async () => {
  const [{ block, edits }] = (await audited(...AMI)).json.destroyedBy;
  expect(block).toBe('aws_ebs_volume.store');
  expect(edits).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ block: 'aws_instance.server', arguments: ['ami', 'subnet_id'], engines: ['opentofu'] }),
      expect.objectContaining({ arguments: ['availability_zone'], engines: ['opentofu', 'pulumi-hcl'] }),
    ]),
  );
});

test('an edit that replaces nothing itself can destroy a store through a deferred read', async () => {
  const { destroyedBy } = (await audited('aws/module-depends-on-deferred-read')).json;
  const { edits } = rowOf({ blocks: destroyedBy }, 'module.exporter.aws_cloudwatch_log_group.this');
  expect(edits).toContainEqual(
    expect.objectContaining({ block: 'module.network.aws_vpc.this', arguments: expect.arrayContaining(['tags']) }),
  );
});

test('the first fix removes the most hazards, and the audit with it made shows that', async () => {
  const { result } = await audited(...AMI);
  expect(result.fixes.map(({ removes }) => removes)).toEqual([6, 1]);
  expect(result.fixes[1].text).toContain('Applying it replaces aws_security_group.server');
  const fixed = await audited(...AMI, { edits: result.fixes[0].edits });
  expect(fixed.result.rows.flatMap(({ harms }) => harms)).not.toContain('data');
});

test('it describes the stack as the plan leaves it', async () => {
  const json = await sketched({
    'aws_sqs_queue.old': { before: { name: 'old' } },
    'aws_dynamodb_table.orders': { after: { name: 'orders', hash_key: 'id' } },
    'aws_dynamodb_table_item.seed': {
      after: { table_name: 'orders' },
      reads: { table_name: 'aws_dynamodb_table.orders.name' },
    },
    'aws_db_instance.main': { before: { deletion_protection: false }, after: { deletion_protection: true } },
  });
  expect(rowOf(json, 'aws_sqs_queue.old')).toBeUndefined();
  expect(rowOf(json, 'aws_db_instance.main').engines.opentofu.failsAt).toEqual(['delete aws_db_instance.main']);
  expect(rowOf(json, 'aws_dynamodb_table.orders').engines).toMatchObject({
    opentofu: { missing: ['aws_dynamodb_table_item.seed'] },
    'pulumi-hcl': { replaced: ['aws_dynamodb_table.orders', 'aws_dynamodb_table_item.seed'] },
  });
});

test('of a block’s instances, the one whose replacement does most harm is tried', async () => {
  const subnet = (id) => kept({ cidr_block: id }, { computed: { id: `subnet-0a1b2c3d4e5f${id}` } });
  const json = await sketched({
    'aws_subnet.all[0]': subnet('0'),
    'aws_subnet.all[1]': subnet('1'),
    'aws_instance.web': kept({ subnet_id: 'subnet-0a1b2c3d4e5f1' }, { reads: { subnet_id: 'aws_subnet.all[1].id' } }),
  });
  expect(rowOf(json, 'aws_subnet.all').tried).toBe('aws_subnet.all[1]');
});

test('of instances that do the same harm, the one that reaches furthest is tried', async () => {
  const subnet = (id) => kept({ cidr_block: id }, { computed: { id: `subnet-0a1b2c3d4e5f${id}` } });
  const inSubnet = (id) =>
    kept({ subnet_id: `subnet-0a1b2c3d4e5f${id}` }, { reads: { subnet_id: `aws_subnet.all[${id}].id` } });
  const json = await sketched({
    'aws_subnet.all[0]': subnet('0'),
    'aws_subnet.all[1]': subnet('1'),
    'aws_efs_mount_target.one': inSubnet('0'),
    'aws_nat_gateway.two': inSubnet('1'),
    'aws_nat_gateway.three': inSubnet('1'),
    'aws_lb.front': kept(
      { subnets: ['subnet-0a1b2c3d4e5f0', 'subnet-0a1b2c3d4e5f1'] },
      { reads: { subnets: 'aws_subnet.all.id' } },
    ),
  });
  expect(rowOf(json, 'aws_subnet.all')).toMatchObject({ tried: 'aws_subnet.all[1]', severity: 'high' });
});

test('a store’s own loss trips no gate, and an accepted one neither', async () => {
  const { model, result } = await audited(...AMI);
  const volumes = new Set(
    model.blocks.find(({ name, type }) => name === 'store' && type === 'aws_ebs_volume').instances,
  );
  expect(meets(gatedAudit(model, result), 'data-loss')).toBe(true);
  expect(meets(gatedAudit(model, result), 'data-loss', volumes)).toBe(false);
  const alone = await sketched({ 'aws_ebs_volume.data': kept({ size: 1 }) });
  expect(alone.headline).toMatchObject({ severity: 'none', basis: 'assumed' });
});

test('it reports progress, and can be cancelled', async () => {
  const plan = await opened({ 'aws_vpc.a': kept({ cidr_block: 'a' }), 'aws_vpc.b': kept({ cidr_block: 'b' }) });
  const controller = new AbortController();
  const seen = [];
  const onProgress = (progress) => controller.abort(seen.push(progress) && new Error('Stopped'));
  await expect(plan.audit({ signal: controller.signal, onProgress })).rejects.toThrow('Stopped');
  expect(seen).toEqual([{ task: 'replacements', done: 0, total: 2 }]);
});

test('a plan with no changes is no clearance', async () => {
  const report = await (await opened({ 'aws_vpc.a': kept({ cidr_block: 'a' }) })).analyze();
  expect(report.text()).toContain('planwalk audit');
});
