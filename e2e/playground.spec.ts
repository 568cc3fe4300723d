import { expect, test, type Locator, type Page } from '@playwright/test';
import { decodeExport, exportHtml } from './support/exports';
import { expectAccessible, expectOrders, headline, pickFiles } from './support/page';
import { editor, replaceLine } from './support/playground';

/** The editor closes each brace and indents. */
const FOUNDING_CASE = [
  'resource "terraform_data" "b" { triggers_replace = terraform_data.a.output }',
  'resource "terraform_data" "a" {',
  'input = "token"',
  'triggers_replace = 1',
  'lifecycle { create_before_destroy = true }',
].join('\n');

const playground = (page: Page): Locator => page.getByRole('region', { name: 'Playground' });
const problems = (page: Page): Locator => page.getByRole('region', { name: 'Problems' });
const press = (page: Page, name: string): Promise<void> =>
  playground(page).getByRole('button', { name, exact: true }).click();

test('the founding case, typed, plays on both engines; an error keeps the picture; a reload keeps the text', async ({
  page,
}) => {
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await page.goto('./');
  const card = playground(page).getByRole('button').first();
  await expect(card).toBeVisible();
  expect(scripts.join()).not.toContain('Playground');
  await card.click();

  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await page.keyboard.type(FOUNDING_CASE);

  await press(page, 'Apply');
  await expect(playground(page)).toContainText('Nothing is edited');
  await replaceLine(page, 'triggers_replace = 1', 'triggers_replace = 2');
  await expectOrders(page, '-b +a +b -a', '+a -a');
  await expect(editor(page).locator('del')).toContainText('triggers_replace = 1');

  await page.keyboard.type(' +');
  await expect(problems(page)).toContainText(/out of date.*Line \d/);
  await expect(editor(page).locator('.cm-lintRange-error')).toBeVisible();
  await expectOrders(page, '-b +a +b -a', '+a -a');
  await expectAccessible(page);

  await expect.poll(() => page.evaluate(() => history.state.draft?.after)).toContain('2 +');
  await page.reload();
  await expect(editor(page)).toContainText('triggers_replace = 2 +');
  await expect(problems(page)).toContainText('out of date');
});

test('completion says what forces, a fix is written, and the result is shared and exported', async ({ page }) => {
  await page.goto('./#playground=server-and-volume');
  await expectOrders(page, '-data +web +data -web', '+web -web');
  await press(page, 'Write it into the source');
  await expect(editor(page)).toContainText('ignore_changes = [availability_zone]');
  await expectOrders(page, '+web -web', '+web -web');

  await replaceLine(page, 'instance_type', 'subnet');
  await expect(page.getByRole('option', { name: /^subnet_id/ })).toContainText('forces replacement');
  await page.keyboard.type('_idd = "subnet-1"');
  await expect(problems(page)).toContainText('Did you mean subnet_id?');
  await replaceLine(page, 'subnet_idd', 'subnet_id = "subnet-1"');
  await expect(headline(page)).toContainText('subnet_id');

  await press(page, 'Run it for real');
  await expect(page.getByRole('region', { name: 'after.tf' })).toContainText('subnet-1');
  await page.keyboard.press('Escape');
  expect(decodeExport(await exportHtml(page))).toContain('subnet-1');

  await press(page, 'Share');
  await expect(page.getByRole('dialog')).toContainText('holds the HCL');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.goto('about:blank');
  await page.goto(link);
  await expect(editor(page)).toContainText('subnet-1');
  await expectOrders(page, '+web -web', '+web -web');
});

test('sources without a plan can be opened in the playground', async ({ page }) => {
  await page.goto('./');
  await pickFiles(page, {
    name: 'main.tf',
    mimeType: 'text/plain',
    buffer: Buffer.from('resource "terraform_data" "a" {\n  input = 1\n}\n'),
  });
  await page.getByRole('button', { name: 'Open in the playground' }).click();
  await replaceLine(page, 'input = 1', 'input = 2');
  await expectOrders(page, '~a', '~a');
  expect(page.url()).toMatch(/#playground=own$/);
});
