import { expect, test } from '@playwright/test';
import { openExportDialog } from './support/exports';
import { fixture, headline, inspector, openExample, pickFiles, selectResource } from './support/page';

test('an example has an address, Back and Forward stay in the app, and its link needs no files', async ({ page }) => {
  await openExample(page, 'An image bump');
  await expect(page).toHaveURL(/#example=instance-ami-same-zone$/);
  await page.reload();
  await expect(headline(page)).toContainText('volumes');
  await selectResource(page, 'aws_ssm_parameter.endpoint');
  const link = await (await openExportDialog(page, 'Link to this view')).locator('pre').innerText();

  await pickFiles(page, fixture('runs/same-value-cbd/plan.json'));
  await expect(headline(page)).toContainText('lab_thing.b');
  await page.goBack();
  await expect(headline(page)).toContainText('volumes');
  await page.goBack();
  await expect(page.getByRole('region', { name: 'Open a plan' })).toBeVisible();
  await page.goForward();
  await expect(headline(page)).toContainText('volumes');
  await page.goForward();
  await expect(headline(page)).toContainText('lab_thing.b');

  await page.goto(link);
  await expect(inspector(page)).toContainText('aws_ssm_parameter.endpoint');
  await page.goto('./#example=no-such-example');
  await expect(page.getByRole('alert')).toContainText('lacks the example');
  await expect(headline(page)).toContainText('volumes');
});

test('each step of a lesson has an address', async ({ page }) => {
  const guide = page.getByRole('region', { name: 'Lesson', exact: true });
  await page.goto('./#lesson=create-before-destroy&step=2');
  await expect(guide).toContainText('2 of 7');
  await guide.getByRole('button', { name: 'Next', exact: true }).click();
  await expect(page).toHaveURL(/#lesson=create-before-destroy&step=3$/);
  await page.reload();
  await expect(guide).toContainText('3 of 7');
  await page.goBack();
  await expect(guide).toContainText('2 of 7');
});
