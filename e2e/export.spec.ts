import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  addNote,
  COLLISION,
  COLLISION_FILES,
  decodeExport,
  exportFile,
  exportHtml,
  openExportDialog,
  SITE,
} from './support/exports';
import {
  expectAccessible,
  fixture,
  inspector,
  lists,
  openFixture,
  openTab,
  pickFiles,
  selectResource,
  headline,
  headlineSentence,
} from './support/page';

const COMMAND = join(SITE, '../cli/planwalk.js');
const NOTE = 'The new group kept the old name.';
const PARAMETER = 'aws_ssm_parameter';

test('an export opens from disk with no network, with the same headline and note', async ({ page, browser }) => {
  await openFixture(page, COLLISION, COLLISION_FILES);
  const sentence = await headlineSentence(page).innerText();
  await selectResource(page, PARAMETER);
  await addNote(page, NOTE);
  const first = await exportHtml(page);
  expect(decodeExport(first)).not.toContain('fake-');
  expect(readFileSync(first, 'utf8')).not.toContain('"lessons/index.json":');

  const offline = await (await browser.newContext({ offline: true })).newPage();
  const errors = [];
  offline.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await offline.goto(pathToFileURL(first).href);
  await expect(headlineSentence(offline)).toHaveText(sentence, { useInnerText: true });
  await expect(lists(offline)).toContainText(NOTE);
  await expect(inspector(offline)).toContainText(PARAMETER);
  await expect(await openTab(offline, 'Replay')).toContainText('InvalidGroup.Duplicate');

  // It can be edited and exported in its turn, and that export dropped on the site.
  await addNote(offline, 'Added offline.');
  const second = await exportHtml(offline, true);
  expect(decodeExport(second)).not.toContain('InvalidGroup.Duplicate');
  await offline.goto(pathToFileURL(second).href);
  await expect(lists(offline)).toContainText('Added offline.');
  expect(errors).toEqual([]);
  await offline.context().close();

  await pickFiles(page, second);
  await expect(lists(page)).toContainText('Added offline.');
});

test('the offline file reads sources and opens its examples', async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL(join(SITE, 'planwalk.html')).href);
  await page.getByRole('button', { name: 'An apply that stopped halfway' }).click();
  await expect(headline(page)).toBeVisible();
  const exported = await exportHtml(page);
  expect(decodeExport(exported)).toContain(`resource \\"${PARAMETER}\\"`);
  expect(readFileSync(exported, 'utf8')).not.toContain('"lessons/index.json":');
});

test('planwalk report writes the same investigation', async ({ page }) => {
  const out = test.info().outputPath('report.html');
  const files = COLLISION_FILES.map((file) => fixture(`${COLLISION}/${file}`));
  execFileSync(process.execPath, [COMMAND, 'report', ...files, '--out', out]);
  expect(decodeExport(out)).not.toMatch(/fake-|fixtures/);
  await openFixture(page, COLLISION, COLLISION_FILES);
  const sentence = await headlineSentence(page).innerText();
  await page.goto(pathToFileURL(out).href);
  await expect(headlineSentence(page)).toHaveText(sentence, { useInnerText: true });
});

test('the page that planwalk - writes opens', async ({ page }) => {
  const path = execFileSync(process.execPath, [COMMAND, '-', '--no-browser'], {
    input: readFileSync(fixture('runs/same-value-cbd/plan.json')),
    env: { TMPDIR: test.info().outputPath() },
    encoding: 'utf8',
    stdio: 'pipe',
  });
  await page.goto(pathToFileURL(path.trim()).href);
  await expect(headline(page)).toContainText('keeps its value');
});

test('the dialog says what the file will hold', async ({ page }) => {
  await openFixture(page, COLLISION, COLLISION_FILES);
  const dialog = await openExportDialog(page, 'Interactive page');
  await expect(dialog).toContainText('Their values before and after');
  await expect(dialog).toContainText('Values that the plan marks sensitive are removed.');
  await dialog.getByRole('checkbox', { name: 'Drop all values' }).check();
  await expect(dialog).not.toContainText('Their values before and after');
  await expectAccessible(page);
});

test('the graph and the timeline are saved as SVG and PNG', async ({ page }) => {
  await openFixture(page, COLLISION);
  for (const format of ['Graph picture', 'Timeline picture']) {
    expect(readFileSync(await exportFile(page, format, 'Save SVG'), 'utf8')).toMatch(/<svg[^]*aws_security_group/);
    const png = readFileSync(await exportFile(page, format, 'Save PNG'));
    expect(png.subarray(1, 4).toString()).toBe('PNG');
    expect(png.readUInt32BE(16)).toBeGreaterThanOrEqual(1920);
  }
});

test('a picture has the headline with its basis, the colours asked for, and tells a failed or unfinished step', async ({
  page,
}) => {
  await openFixture(page, COLLISION, COLLISION_FILES);
  const picture = async () => readFileSync(await exportFile(page, 'Timeline picture', 'Save SVG'), 'utf8');
  await page.emulateMedia({ colorScheme: 'dark' });
  const light = await picture();
  for (const part of [
    'the apply failed while creating',
    'The headline is observed.',
    '✕ create fails',
    'fill="rgb(255, 255, 255)"',
  ])
    expect(light).toContain(part);

  await page.emulateMedia({ colorScheme: 'light' });
  await (await openExportDialog(page, 'Timeline picture')).getByText('Dark', { exact: true }).click();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save SVG' }).click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain('fill="rgb(24, 29, 37)"');

  const AMI = 'aws/instance-ami-same-zone';
  const lines = readFileSync(fixture(`${AMI}/apply.txt`), 'utf8').split('\n');
  await openFixture(page, AMI);
  await pickFiles(page, {
    name: 'cut.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(lines.slice(0, 17).join('\n')),
  });
  await expect(headline(page)).toContainText('stops short');
  expect(await picture()).toContain('create unfinished · loses data · not back when the log stops');
});

test('a link waits for its plan, and then restores the view', async ({ page, browser }) => {
  await openFixture(page, COLLISION);
  await selectResource(page, PARAMETER);
  const link = await (await openExportDialog(page, 'Link to this view')).locator('pre').innerText();

  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expect(other.getByText('This link holds a view, and no plan.')).toBeVisible();
  await pickFiles(other, fixture('runs/same-value-cbd/plan.json'));
  await expect(other.getByText('This link was made for another plan.')).toBeVisible();
  await pickFiles(other, fixture(`${COLLISION}/plan.json`));
  await expect(inspector(other)).toContainText(PARAMETER);
  await other.context().close();
});
