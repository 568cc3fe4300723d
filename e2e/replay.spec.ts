import { expect, test } from '@playwright/test';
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

test('a log can be added to an open plan, and one of another plan is set aside', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone');
  await pickFiles(page, fixture(`${COLLISION}/apply.jsonl`));
  await page
    .getByRole('button', { name: /warning|set aside/ })
    .first()
    .click();
  await expect(page.getByRole('dialog')).toContainText('log of a different plan');
  await page.keyboard.press('Escape');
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

test('a stack export alone is not called a preview', async ({ page }) => {
  await openFixture(page, COLLISION, ['pulumi-state.json']);
  await expect(await openTab(page, 'Replay')).toContainText('A stack export holds resources');
  await expect(page.locator('.pane-title')).toContainText('no change');
  await expect(page.getByRole('list', { name: 'Steps by resource' })).toContainText('aws_vpc.main');
});
