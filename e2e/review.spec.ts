import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import {
  expectAccessible,
  fixture,
  headline,
  inspector,
  lists,
  openFixture,
  pickFiles,
  selectResource,
} from './support/page';

const EVERYDAY = 'reports/everyday-pull-request';
const named = (name: string, path: string) => ({
  name,
  mimeType: 'application/json',
  buffer: readFileSync(fixture(path)),
});

test('a policy reads as a document, and outputs and values can be searched', async ({ page }) => {
  await openFixture(page, EVERYDAY, ['plan.json.gz', 'tfplan']);
  await selectResource(page, 'module.service["api"].aws_iam_role_policy.this');
  await expect(inspector(page)).toContainText('added: Action[0] = "dynamodb:*"');

  await page.getByRole('searchbox', { name: 'Search' }).fill('queue_urls');
  await lists(page).getByRole('button', { name: 'See 1 output' }).click();
  const dialog = page.getByRole('dialog', { name: 'Every change' });
  await expect(dialog.getByRole('region', { name: 'Outputs' })).toContainText('queue_urls.worker');
  await dialog.getByRole('searchbox').fill('0.0.0.0/0');
  await expect(dialog.getByRole('region')).toHaveCount(1);
  await expect(dialog).toContainText('from_port = 22');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'aws_security_group.this' }).click();
  await expect(inspector(page)).toContainText('aws_security_group.this');
});

test('a plan that changes only an output leads to it, and not to the audit', async ({ page }) => {
  await openFixture(page, 'reports/outputs-only');
  await page
    .getByRole('region', { name: 'Graphs and timeline' })
    .getByRole('button', { name: 'See 1 output' })
    .first()
    .click();
  await expect(page.getByRole('region', { name: 'Outputs' })).toContainText('changes');
});

test('a second plan says what it resolves', async ({ page }) => {
  await openFixture(page, EVERYDAY, ['plan.json.gz']);
  await pickFiles(page, fixture(`${EVERYDAY}/fixed-plan.json.gz`));
  const bar = page.getByRole('region', { name: 'Comparison' });
  await expect(bar).toContainText('1 resolved');
  await bar.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Resolved' })).toContainText('aws_ebs_volume.data loses its contents');
  await expect(page.getByRole('region', { name: 'Changed actions' })).toContainText('replaced → no change');
  await expectAccessible(page);
});

test('each stack opens from the list, with its own files', async ({ page }) => {
  await page.goto('./');
  await pickFiles(page, [
    named('quiet.json', 'reports/outputs-only/plan.json'),
    named('data.json', 'reports/table-and-key-deleted/plan.json'),
    named('data.tfplan', 'reports/table-and-key-deleted/tfplan'),
  ]);
  const dialog = page.getByRole('dialog', { name: '2 stacks' });
  await expect(dialog.getByRole('listitem')).toHaveText([/^data.*high.*destroy/, /^quiet.*1 output/]);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'data.json' }).click();
  await expect(page.getByRole('banner').getByRole('button', { name: 'data.json' })).toContainText('+1');

  await page.getByRole('button', { name: '2 stacks' }).click();
  await dialog.getByRole('button', { name: 'quiet.json' }).click();
  await expect(page.getByRole('banner').getByRole('button', { name: 'quiet.json' })).toHaveText('quiet.json');
  await expect(headline(page)).toBeVisible();
});
