import { expect, test, type Page } from '@playwright/test';
import { copyFileSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import {
  addFilter,
  inspector,
  selectResource,
  fixture,
  openFixture,
  pickFiles,
  headline,
  expectOrders,
} from './support/page';

const SAME_VALUE = 'runs/same-value-cbd';
const text = (path) => readFileSync(fixture(path), 'utf8');
const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const header = (page: Page) => page.getByRole('banner');

/** A real drag from the desktop, as the browser receives it. */
async function drop(page: Page, files: string[]) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

async function openStartPage(page: Page) {
  await page.goto('./');
  await expect(page.getByText('Nothing leaves this page')).toBeVisible();
}

test('a dropped plan opens', async ({ page }) => {
  await openStartPage(page);
  await drop(page, [fixture(`${SAME_VALUE}/plan.json`)]);
  await expect(header(page)).toContainText('OpenTofu 1.11.5 · 2 replaced');
});

test('a dropped folder opens with its sources, and its providers are left unread', async ({ page }, testInfo) => {
  const folder = testInfo.outputPath('infra');
  mkdirSync(`${folder}/.terraform/providers`, { recursive: true });
  copyFileSync(fixture(`${SAME_VALUE}/plan.json`), `${folder}/plan.json`);
  copyFileSync(fixture(`${SAME_VALUE}/after/main.tf`), `${folder}/main.tf`);
  writeFileSync(`${folder}/.terraform/providers/provider`, '');
  truncateSync(`${folder}/.terraform/providers/provider`, 900_000_000);

  await openStartPage(page);
  await drop(page, [folder]);
  await header(page).getByRole('button', { name: 'infra/plan.json' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/plan.*used/, /sources.*used/]);
});

test('pasted JSON opens', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openStartPage(page);
  await page.evaluate((json) => navigator.clipboard.writeText(json), text(`${SAME_VALUE}/plan.json`));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(header(page)).toContainText('Pasted text');
  await expect(headline(page)).toContainText('lab_thing.b');
});

test('every example opens, the same-value case first', async ({ page }) => {
  await openStartPage(page);
  const examples = page.getByRole('region', { name: 'Examples' }).getByRole('button');
  await expect(examples.first()).toContainText('Same value, different action');
  const count = await examples.count();
  for (let index = 0; index < count; index++) {
    await examples.nth(index).click();
    await expect(page.getByTestId('ending-pulumi')).toBeVisible();
    await expect(header(page)).not.toContainText('set aside');
    await expect(page.getByRole('alert')).toHaveCount(0);
    await page.getByRole('button', { name: 'Planwalk' }).click();
  }
});

test('further files add to the plan, and another plan replaces it', async ({ page }) => {
  await openFixture(page, SAME_VALUE);
  await expect(headline(page)).toContainText('assumed');
  await pickFiles(page, fixture(`${SAME_VALUE}/after-state.json`));
  await expect(headline(page)).toContainText('observed');

  await pickFiles(page, fixture('aws/instance-ami-same-zone/plan.json'));
  await expect(header(page)).toContainText('5 replaced, 1 updated');
  await header(page).getByRole('button', { name: 'plan.json' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
});

test('an added file of another plan changes nothing, and one that fits keeps the reader’s place', async ({ page }) => {
  const folder = 'aws/instance-ami-same-zone';
  await openFixture(page, folder, ['plan.json', 'tfplan']);
  await selectResource(page, 'aws_ebs_volume.store["data"]');
  await addFilter(page, 'Type', 'aws_ebs_volume');

  await pickFiles(page, fixture('aws/literal-name-missing-edge/tfplan'));
  await expect(page.getByRole('alert')).toContainText(/tfplan does not fit.*different plan.*same run/s);
  await expect(header(page)).not.toContainText('set aside');

  await pickFiles(page, fixture(`${folder}/after-state.json`));
  await expect(header(page).getByRole('button', { name: 'plan.json' })).toContainText('+2');
  await expect(inspector(page).getByRole('heading', { level: 2 })).toHaveText('aws_ebs_volume.store["data"]');
  await expect(inspector(page).getByRole('group', { name: 'Source' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Remove filter aws_ebs_volume' })).toBeVisible();
});

test('a file of another plan that comes with this one is set aside, with the reason', async ({ page }) => {
  await openStartPage(page);
  await pickFiles(page, [`${SAME_VALUE}/plan.json`, 'aws/instance-ami-same-zone/after-state.json'].map(fixture));
  await header(page).getByRole('button', { name: '1 file set aside' }).click();
  await expect(page.getByRole('dialog')).toContainText(/after-state\.json.*set aside\S+/);
});

test('several plans ask which to open', async ({ page }) => {
  await openStartPage(page);
  await pickFiles(page, [
    file('staging.json', text(`${SAME_VALUE}/plan.json`)),
    file('production.json', text('aws/instance-ami-same-zone/plan.json')),
  ]);
  await page.getByRole('dialog', { name: '2 stacks' }).getByRole('button', { name: 'production.json' }).click();
  await expect(header(page)).toContainText('5 replaced');

  await pickFiles(page, fixture('aws/instance-ami-same-zone/after-state.json'));
  await expect(header(page).getByRole('button', { name: 'production.json' })).toContainText('+1');
});

test('bad input says what the file is, and what was open stays open', async ({ page }, testInfo) => {
  const huge = testInfo.outputPath('huge.json');
  writeFileSync(huge, '');
  truncateSync(huge, 3_000_000_000);
  await openFixture(page, SAME_VALUE);

  for (const [given, message] of [
    [file('letter.txt', 'Dear reviewer'), /letter\.txt.*tofu show -json/s],
    [file('half.json', text(`${SAME_VALUE}/plan.json`).slice(0, 2000)), /half\.json.*cut short/s],
    [huge, /huge\.json is larger than/],
  ] as const) {
    await pickFiles(page, given);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await headline(page).getByRole('radio', { name: 'No' }).check();
  await expectOrders(page, '-b +a +b -a', '+a -b +b -a');
});

test('a state or a binary plan alone names the command that makes a plan JSON', async ({ page }) => {
  await openStartPage(page);
  await pickFiles(page, fixture(`${SAME_VALUE}/after-state.json`));
  await expect(page.getByRole('alert')).toContainText(/is a state.*tofu show -json/s);
  await pickFiles(page, fixture(`${SAME_VALUE}/tfplan`));
  await expect(page.getByRole('alert')).toContainText(/is a binary plan.*tofu show -json/s);
});

test('cancelling a load keeps what was open', async ({ page, context }) => {
  await openFixture(page, SAME_VALUE);
  // The grammar never arrives, so reading the binary plan never ends.
  await context.route('**/*.wasm', () => {});
  await pickFiles(
    page,
    ['plan.json', 'tfplan'].map((name) => fixture(`aws/instance-ami-same-zone/${name}`)),
  );
  await expect(page.getByRole('progressbar', { name: 'Loading' })).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();

  await expect(page.getByRole('progressbar', { name: 'Loading' })).toBeHidden();
  await expect(header(page)).toContainText('2 replaced');
  await headline(page).getByRole('radio', { name: 'No' }).check();
  await expectOrders(page, '-b +a +b -a', '+a -b +b -a');
});

test('markup in an address or a file name stays text', async ({ page }) => {
  const key = '<img src=x onerror=alert(1)>';
  const change = { actions: ['create'], before: null, after: { input: key } };
  const plan = { format_version: '1.2', resource_changes: [{ address: `terraform_data.x["${key}"]`, change }] };
  await openStartPage(page);
  await pickFiles(page, file('<b>plan.json', JSON.stringify(plan)));
  await page.getByRole('treeitem', { name: `terraform_data.x["${key}"]:` }).click();
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toContainText(key);
  await expect(header(page)).toContainText('<b>plan.json');
  await expect(page.locator('img, b')).toHaveCount(0);
});
