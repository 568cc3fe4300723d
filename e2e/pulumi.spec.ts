import { expect, test } from '@playwright/test';
import { button, graph, open, words } from './support/canvas';
import { addFilter, fixture, headline, inspector, lists, openTab, pickFiles, selectResource } from './support/page';

const FILES = ['pulumi-preview.json.gz', 'pulumi-state.json.gz'];
const FOREIGN = /tofu [a-z]|create_before_destroy|(?<![":])lab_thing\.|module\.|10 at once|Pulumi \(HCL\)/;

test('an SDK program is told in Pulumi’s words, and a second preview takes its place', async ({ page }) => {
  const body = page.locator('body');
  await open(page, 'native/options-018', FILES);
  await expect(page.getByRole('banner')).toContainText('Pulumi preview · 4 replaced');
  expect(await words(page, 'pulumi')).toEqual(expect.arrayContaining(['b (lab:index:Thing)', 'd (lab:index:Thing)']));
  await expect(button(page, 'Fold group')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'OpenTofu (as plain HCL)' })).toBeVisible();

  await selectResource(page, 'a (lab:index:Thing)');
  await inspector(page).getByRole('checkbox', { name: 'deleteBeforeReplace' }).uncheck();
  await expect(page.getByTestId('order-pulumi')).toHaveText(/\+a.*-a/);
  await button(page, 'Back to the real preview').click();
  for (const opener of ['Help', 'Diffs', 'Legend', 'pulumi-preview.json']) {
    await page.getByRole('button', { name: opener }).click();
    await expect(page.locator('dialog[open], :popover-open')).toContainText(/create|destroy|absent|export/i);
    await expect(body).not.toContainText(FOREIGN);
    await page.keyboard.press('Escape');
  }

  await page.getByRole('radiogroup', { name: 'Engines to show' }).getByLabel('Pulumi').check();
  await expect(graph(page)).toHaveCount(0);
  await openTab(page, 'Changes');
  await addFilter(page, 'Component', 'group');
  await expect(lists(page).getByRole('tab', { name: 'Changes' })).toHaveText('Changes 1');

  await pickFiles(page, fixture('native/options-004/pulumi-preview.json.gz'));
  await expect(headline(page)).toContainText('destroys b');
  await expect(page.getByRole('region', { name: 'Comparison' })).toContainText('Against the earlier');
});
