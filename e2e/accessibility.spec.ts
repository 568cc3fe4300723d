import { expect, test } from '@playwright/test';
import {
  expectAccessible,
  fixture,
  inspector,
  lists,
  openFailure,
  openFixture,
  openTab,
  order,
  pickFiles,
  selectResource,
} from './support/page';

const IMAGE_BUMP = 'aws/instance-ami-same-zone';

test('the start page, with a refusal showing', async ({ page }) => {
  await page.goto('./');
  await page.getByText('Further files').click();
  await pickFiles(page, fixture(`${IMAGE_BUMP}/after-state.json`));
  await expect(page.getByRole('alert')).toBeVisible();
  await expectAccessible(page);
});

for (const tab of ['Differences', 'Findings', 'Changes']) {
  test(`${tab}, with one selected`, async ({ page }) => {
    await openFixture(page, IMAGE_BUMP);
    const list = await openTab(page, tab);
    await list.getByRole('treeitem', { name: 'aws_' }).first().click();
    await expect(inspector(page).getByRole('heading', { level: 2 })).toBeVisible();
    await expectAccessible(page);
  });
}

test('guesses, filters, a resource, an experiment and a failure', async ({ page }) => {
  await openFixture(page, IMAGE_BUMP, ['plan.json', 'tfplan']);
  await selectResource(page, 'aws_ebs_volume.store["data"]');
  await openTab(page, 'Guesses');
  await lists(page).getByRole('button', { name: 'Filter', exact: true }).click();
  await lists(page).getByLabel('With a difference').check();
  await inspector(page).getByRole('checkbox', { name: 'Make the create fail' }).check();
  await expect(await openFailure(page, 'opentofu')).toBeVisible();
  await expectAccessible(page);
});

test('a cycle', async ({ page }) => {
  await openFixture(page, 'graphs/opentofu-1005', ['plan.json', 'tfplan']);
  await expect(await openFailure(page, 'opentofu')).toBeVisible();
  await expectAccessible(page);
});

test('the help and the list of files', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  for (const name of ['Help', 'plan.json']) {
    await page.getByRole('banner').getByRole('button', { name }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  }
});

test('a phone shows everything without scrolling sideways', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const pageWidth = () => page.evaluate(() => document.documentElement.scrollWidth);
  await page.goto('./');
  await expect(page.getByText('Drop a plan')).toBeVisible();
  expect(await pageWidth()).toBe(360);

  await openFixture(page, IMAGE_BUMP);
  await expect(order(page, 'pulumi')).not.toBeEmpty();
  await selectResource(page, 'aws_ebs_volume.store["data"]');
  await expect(inspector(page).getByRole('list', { name: 'Actions' })).toBeInViewport();
  expect(await pageWidth()).toBe(360);
  await expectAccessible(page);
});
