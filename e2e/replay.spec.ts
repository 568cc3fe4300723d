import { expect, test } from '@playwright/test';
import { open, words } from './support/canvas';
import { expectAccessible, fixture, inspector, lists, openFixture, openTab, pickFiles, headline } from './support/page';

const COLLISION = 'aws/failed-apply-name-collision';

test('both logs of a failed change show where it stopped and what each engine left', async ({ page }) => {
  await openFixture(page, COLLISION, ['plan.json', 'apply.jsonl', 'pulumi-up.jsonl']);
  const opentofu = page.getByRole('region', { name: 'OpenTofu replay' });
  const pulumi = page.getByRole('region', { name: 'Pulumi (HCL) replay' });
  await expect(opentofu).toContainText('InvalidGroup.Duplicate');
  await expect(opentofu.getByRole('list', { name: 'Left behind' }).getByRole('listitem')).toHaveCount(4);
  await expect(pulumi.getByRole('list', { name: 'Left behind' }).getByRole('listitem')).toHaveText([
    /both exist.*config/,
  ]);
  await expect(page.getByTestId('caption-opentofu')).toContainText('9 other steps never start.');

  await opentofu.getByRole('button', { name: 'Show 4 more' }).click();
  await expect(opentofu.getByRole('list', { name: 'Never started' }).getByRole('listitem')).toHaveCount(9);

  await page.getByRole('radio', { name: 'Prediction' }).first().check();
  await opentofu.getByRole('button', { name: 'Creating aws_security_group.proxy failed.' }).click();
  await expect(page.getByRole('radio', { name: 'Recording' }).first()).toBeChecked();
  await expect(inspector(page)).toContainText('aws_security_group.proxy');
  await expect(page.getByRole('slider').first()).not.toHaveValue('0');
  await expectAccessible(page);
});

test('a log can be added to an open plan, and one of another plan is turned away', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone');
  await pickFiles(page, fixture(`${COLLISION}/apply.jsonl`));
  await expect(page.getByRole('alert')).toContainText('log of a different plan');
  await expect(lists(page).getByRole('tab', { name: 'Replay' })).toHaveCount(0);

  await pickFiles(page, fixture('aws/instance-ami-same-zone/apply.txt'));
  await expect(await openTab(page, 'Replay')).toContainText('aws_ebs_volume.store["data"] was absent for 30 s.');
});

test('a log with no plan opens, and says what it cannot tell', async ({ page }) => {
  await openFixture(page, COLLISION, ['pulumi-up.jsonl']);
  await expect(headline(page)).toContainText('while creating aws_security_group.proxy');
  await expect(lists(page)).toContainText('A log holds no dependencies');
  await expect(page.getByRole('radio', { name: 'Prediction' })).toHaveCount(0);
});

test('a stack export alone opens on its audit, and is not called a preview', async ({ page }) => {
  await openFixture(page, COLLISION, ['pulumi-state.json']);
  await expect(headline(page)).toContainText('As the stack stands');
  await expect(lists(page).getByRole('tabpanel')).toContainText('aws_vpc.main');
  await expect(page.getByRole('banner')).not.toContainText(/preview/i);
});

test('two attempts play as one incident, in which a tainted object is never missing', async ({ page }) => {
  await open(page, 'local/retried-apply', ['plan.json', 'attempt-1.jsonl', 'attempt-2.jsonl']);
  await expect(page.getByTestId('ending-opentofu')).toHaveText('fails, attempt 2 succeeds');
  await expect(page.getByRole('button', { name: /^OpenTofu: create terraform_data\.migration.*failed/ })).toBeVisible();
  await page.getByRole('slider', { name: 'Playhead' }).fill('500');
  await expect(page.getByTestId('caption-opentofu')).toContainText('Attempt 1 has stopped');
  await expect.poll(async () => (await words(page)).filter((word) => word === 'tainted')).toHaveLength(2);

  await open(page, 'local/retried-apply', ['plan.json', 'attempt-1.jsonl']);
  await expect(page.getByTestId('ending-opentofu')).toContainText('2 tainted');
  const row = page.getByRole('listitem').filter({ has: page.getByTitle('terraform_data.migration', { exact: true }) });
  await expect(row).toContainText('left tainted');
  await expect(row).not.toContainText('left destroyed');
});

test('a log of text tells no time finer than a second', async ({ page }) => {
  await open(page, 'reports/failed-postcondition', ['plan.json', 'apply.txt']);
  const bar = page.getByRole('button', { name: /^OpenTofu: create terraform_data\.a/ });
  await bar.click();
  await expect(inspector(page)).toContainText('It does not exist');
  const finer = /\d\.\d+ s/;
  await expect(bar).not.toHaveAccessibleName(finer);
  await expect(page.getByRole('main')).not.toContainText(finer);
});
