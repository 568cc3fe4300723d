import { expect, test, type Locator, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { exportHtml, openExportDialog } from './support/exports';
import {
  canHoldQueries,
  expectAccessible,
  fixture,
  headline,
  headlineSentence,
  inspector,
  lists,
  openFixture,
  openTab,
  order,
  pickFiles,
  selectResource,
} from './support/page';

const IMAGE_BUMP = 'aws/instance-ami-same-zone';
const LOSS = /aws_instance\.server.* is replaced.*destroys? 2 .*volumes/;

const banner = (page: Page): Locator => page.getByRole('region', { name: 'Experiment' });
const view = (page: Page, name: string): Locator => page.getByRole('radiogroup', { name: 'View' }).getByLabel(name);
const hazards = (page: Page): Locator => lists(page).getByRole('region', { name: 'If this is replaced' });

/** The recorded plan, as it was before the image was bumped. */
function planWithoutChanges(): { name: string; mimeType: string; buffer: Buffer } {
  const plan = JSON.parse(readFileSync(fixture(`${IMAGE_BUMP}/plan.json`), 'utf8'));
  plan.resource_changes = plan.resource_changes.map(({ action_reason: _reason, change, ...resource }) => ({
    ...resource,
    change: { actions: ['no-op'], before: change.before, after: change.before },
  }));
  plan.output_changes = {};
  // A provider's perpetual diff, in which no argument changes.
  plan.resource_changes.findLast(({ mode }) => mode === 'managed').change.actions = ['update'];
  return { name: 'plan.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(plan)) };
}

async function openQuietPlan(page: Page): Promise<void> {
  await page.goto('./');
  await pickFiles(page, planWithoutChanges());
  await expect(headlineSentence(page)).toContainText(LOSS);
}

test('a plan with no changes opens on its audit, and a row plays side by side', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openQuietPlan(page);
  await expect(hazards(page).getByRole('button').first()).toContainText(/aws_instance\.server.*destroys data.*ami/);
  await expect(lists(page).getByRole('region', { name: 'Take note' })).toContainText('Add the binary plan');
  // The lists can come before the graph, and a key does nothing until that is drawn.
  await expect(page.getByTestId('graph-opentofu')).toHaveAttribute('aria-busy', 'false');
  await page.getByTestId('graph-opentofu').press('ArrowDown');
  await expect(page.getByTestId('pointed-opentofu')).toContainText(/^aws_instance\.server.*hazard: destroys data/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Copy summary' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^### Audit of [^]*#### If this is replaced/,
  );

  await hazards(page).getByRole('button').first().click();
  await expect(page.getByTestId('ending-opentofu')).toHaveText('2 lose data');
  await expect(order(page, 'pulumi')).toContainText('+server');
  await banner(page).getByRole('button', { name: 'Back to the audit' }).click();
  await expect(headlineSentence(page)).toContainText(LOSS);
  await expect(banner(page)).toBeHidden();

  await view(page, 'Plan').check();
  await headline(page).getByRole('button', { name: 'Audit the stack' }).click();
  await expect(headlineSentence(page)).toContainText(LOSS);
});

test('a fix is audited in place, and the reverse question is answered for anything', async ({ page }) => {
  await openQuietPlan(page);
  const fixes = await openTab(page, 'Fixes');
  const fix = fixes.getByRole('region', { name: 'Fix' }).filter({ hasText: 'ignore_changes' }).first();
  await fix.getByRole('button', { name: 'Try it' }).click();
  await expect(banner(page)).toContainText(/Ignore changes to availability_zone.*hazardous block/);
  await expect(headlineSentence(page)).not.toContainText(LOSS);
  await banner(page).getByRole('button', { name: 'Back to the real stack' }).click();
  await expect(headlineSentence(page)).toContainText(LOSS);

  const volumes = (await openTab(page, 'Data at risk')).getByRole('region', { name: 'aws_ebs_volume.store' });
  await expect(volumes.getByRole('listitem').filter({ hasText: 'aws_instance.server' }).first()).toContainText('ami');

  await selectResource(page, 'aws_volume_attachment.store');
  const edits = inspector(page).getByRole('group', { name: 'Edits that would destroy it' });
  await edits.getByRole('button', { name: 'aws_instance.server' }).first().click();
  await expect(order(page, 'opentofu')).toContainText('-aws_volume_attachment');
  await banner(page).getByRole('button', { name: 'Back to the audit' }).click();
  await expect(edits).toBeVisible();
});

test('the audit travels in an export and in a link', async ({ page, browser }) => {
  await openFixture(page, IMAGE_BUMP);
  await view(page, 'Audit').check();
  await expect(headlineSentence(page)).toContainText(LOSS);
  const exported = await exportHtml(page, true);
  await hazards(page).getByRole('button').first().click();
  const link = await (await openExportDialog(page, 'Link to this view')).locator('pre').innerText();

  const other = await (await browser.newContext({ offline: true })).newPage();
  await other.goto(pathToFileURL(exported).href);
  await expect(headlineSentence(other)).toContainText(LOSS);
  await other.goto(pathToFileURL(exported).href + new URL(link).hash);
  await expect(banner(other)).toContainText(/From the audit.*Replace aws_instance\.server/);
  await other.context().close();
});

test('a long audit shows its progress, and can be cancelled and resumed', async ({ page }) => {
  await canHoldQueries(page, 'auditTurn');
  await openFixture(page, 'aws/large', ['plan.json.gz']);
  await page.evaluate(() => window.hold());
  await view(page, 'Audit').check();
  const progress = page.getByRole('region', { name: 'Audit progress' });
  await expect(progress).toContainText(/Replacing block \d+ of \d+/);
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await expect(progress).toContainText('says nothing about this stack');

  await page.evaluate(() => window.letGo());
  await progress.getByRole('button', { name: 'Resume' }).click();
  await expect(hazards(page)).toBeVisible({ timeout: 60_000 });
  await expect((await openTab(page, 'Fixes')).getByRole('button', { name: 'Look for fixes' })).toBeVisible();
});
