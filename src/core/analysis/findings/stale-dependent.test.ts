import { expect, test } from 'vitest';
import { finder, kept } from '../../testing/sketches';

const find = finder('stale-dependent');
const renewed = (values) => ({ before: { ...values, kind: 'a' }, after: { ...values, kind: 'b' }, forces: ['kind'] });

test('items vanish with their table on OpenTofu; the log group that is only named after it does not', async () => {
  expect(await find('aws/dynamodb-new-local-index')).toMatchObject([
    {
      severity: 'high',
      sides: ['opentofu'],
      instances: ['aws_dynamodb_table_item.setting["currency"]', 'aws_dynamodb_table_item.setting["order-limit"]'],
      causedBy: ['aws_dynamodb_table.orders'],
      fixes: [{ hcl: expect.stringContaining('replace_triggered_by = [aws_dynamodb_table.orders.id]') }],
    },
  ]);
});

test('what lives in the child goes too, and a bare string hides it from both engines', async () => {
  const findings = await find({
    'azurerm_storage_account.files': renewed({ name: 'files' }),
    'azurerm_storage_container.logs': kept({ name: 'logs', storage_account_name: 'files' }),
    'azurerm_storage_container_policy.keep': kept({ container_name: 'logs' }),
  });
  expect(findings).toMatchObject([
    {
      sides: ['opentofu', 'pulumi'],
      instances: ['azurerm_storage_container.logs', 'azurerm_storage_container_policy.keep'],
    },
  ]);
});

test('a share names its account by id', async () => {
  const id = '/subscriptions/0/resourceGroups/a/providers/Microsoft.Storage/storageAccounts/files';
  const findings = await find({
    'azurerm_storage_account.files': { ...renewed({ name: 'files' }), computed: { id } },
    'azurerm_storage_share.home': kept({ name: 'home', storage_account_id: id }),
  });
  expect(findings).toMatchObject([{ basis: 'known', instances: ['azurerm_storage_share.home'] }]);
});

test('for an unfamiliar provider it is a guess', async () => {
  const findings = await find({
    'acme_project.shop': renewed({ name: 'shop' }),
    'acme_token.ci': kept({ project: 'shop' }),
  });
  expect(findings).toMatchObject([{ severity: 'medium', basis: 'assumed', instances: ['acme_token.ci'] }]);
});

test('quiet for what merely uses the parent', async () => {
  const findings = await find({
    'aws_s3_bucket.code': renewed({ bucket: 'code' }),
    'aws_lambda_function.run': kept({ function_name: 'run', s3_bucket: 'code' }),
    'aws_ssm_parameter.bucket': kept({ name: 'bucket', value: 'code' }),
  });
  expect(findings).toEqual([]);
});
