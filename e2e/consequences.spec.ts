import { expect, test, type Locator, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { COLLISION, exportFile } from './support/exports';
import {
  expectAccessible,
  headline,
  headlineSentence,
  inspector,
  lists,
  openExample,
  openFailure,
  openFixture,
  openTab,
  order,
  selectResource,
} from './support/page';

const IMAGE_BUMP = 'aws/instance-ami-same-zone';

const ending = (page: Page, side: string): Locator => page.getByTestId(`ending-${side}`);

const engines = (page: Page): Locator => page.getByRole('radiogroup', { name: 'Engines to show' });

test('the VPC change fails halfway on Pulumi, and can be played as if all had succeeded', async ({ page }) => {
  await openExample(page, 'A VPC change');
  await expect(headlineSentence(page)).toContainText(/Pulumi.*fail halfway.*7 instances.*high/);
  await expect(ending(page, 'opentofu')).toHaveText('no loss found');
  await expect(ending(page, 'pulumi')).toHaveText(/^fails, \d+ left destroyed$/);
  const failure = await openFailure(page, 'pulumi');
  await expect(failure).toContainText(/Fails to destroy .*aws_lb_target_group.*left destroyed/);
  await expect(order(page, 'pulumi')).not.toContainText('+');

  await page.getByRole('checkbox', { name: 'all had succeeded' }).check();
  await expect(ending(page, 'pulumi')).toHaveText('had all succeeded');
  await page.keyboard.press('End');
  await expect(page.getByTestId('caption-pulumi')).toContainText('Done');
  await expect(headlineSentence(page)).toContainText('fail halfway');

  await page.getByRole('checkbox', { name: 'all had succeeded' }).uncheck();
  await expect(page.getByTestId('caption-pulumi')).toContainText(/Stopped at.*Left destroyed/);
});

test('a second line says that the engines treat a resource differently', async ({ page }) => {
  await openFixture(page, 'aws/dynamodb-new-local-index');
  await expect(headline(page).getByRole('paragraph').nth(1)).toContainText(/Pulumi replaces.*OpenTofu keeps/);
});

test('Try it applies exactly the HCL shown, and both engines then keep the volumes', async ({ page }) => {
  await openFixture(page, IMAGE_BUMP);
  await expect(ending(page, 'opentofu')).toHaveText('2 lose data');

  await headline(page).getByRole('button', { name: 'what to do' }).click();
  const fix = inspector(page).getByRole('region', { name: 'Fix' }).filter({ hasText: 'ignore_changes' });
  const hcl = await fix.locator('pre').innerText();
  expect(hcl).toContain('ignore_changes = [availability_zone]');
  await fix.getByRole('button', { name: 'Try it' }).click();

  const banner = page.getByRole('region', { name: 'Experiment' });
  await expect(banner.getByRole('listitem').first()).toContainText(/2 lose data → .*no loss found/);
  await banner.getByRole('button', { name: 'Details' }).click();
  expect(await banner.locator('pre').textContent()).toBe(hcl);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await selectResource(page, 'aws_ebs_volume.store["data"]');
  await expect(inspector(page).getByRole('list', { name: 'Actions' }).getByRole('listitem')).toHaveText([
    /OpenTofu keeps/,
    /Pulumi.* keeps/,
  ]);

  await banner.getByRole('button', { name: 'Back to the real plan' }).click();
  await expect(banner).toBeHidden();
  await expect(ending(page, 'opentofu')).toHaveText('2 lose data');
});

test('a finding says how it ends on each engine', async ({ page }) => {
  await openFixture(page, COLLISION);
  await headline(page).getByRole('button', { name: 'what to do' }).click();
  await expect(inspector(page).getByRole('list', { name: 'On each engine' }).getByRole('listitem')).toHaveText([
    /^OpenTofu.*fails.*3 ingress rules/,
    /^Pulumi.*fails/,
  ]);
  await expect(inspector(page).getByRole('region', { name: 'Fix 1' })).toContainText('name_prefix');
  await expectAccessible(page);
});

test('a hidden engine leaves the page and the exports, and the other takes its width', async ({ page }) => {
  await openFixture(page, IMAGE_BUMP);
  const widthOf = async (): Promise<number> => (await page.getByTestId('graph-opentofu').boundingBox()).width;
  await expect(order(page, 'pulumi')).not.toBeEmpty();
  const shared = await widthOf();
  await engines(page).getByLabel('OpenTofu').check();
  await expect(page.getByTestId('graph-pulumi')).toHaveCount(0);
  expect(await widthOf()).toBeGreaterThan(1.9 * shared);

  await selectResource(page, 'aws_ebs_volume.store["data"]');
  await expect(lists(page).getByRole('tab', { name: 'Differences' })).toHaveCount(0);
  await expect(page.getByRole('list', { name: 'Steps by resource' })).toContainText('OpenTofu');
  await expect(page.getByRole('main')).not.toContainText('Pulumi');
  const sentence = (await headlineSentence(page).innerText()).replace(/\.[^.]*$/, '');
  for (const format of ['Graph picture', 'Timeline picture']) {
    const svg = readFileSync(await exportFile(page, format, 'Save SVG'), 'utf8');
    expect(svg).toContain(sentence);
    expect(svg).not.toContain('Pulumi');
  }

  await engines(page).getByLabel('Pulumi').check();
  await expect(ending(page, 'pulumi')).toHaveText('no loss found');
  await expect(page.getByTestId('graph-opentofu')).toHaveCount(0);
  await engines(page).getByLabel('Both').check();
  await expect(ending(page, 'opentofu')).toHaveText('2 lose data');
});

test('each question is listed once, and Flip all twice returns to the start', async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 1600 });
  await openFixture(page, 'aws/vpc-cidr-change', ['plan.json.gz']);
  const guesses = await openTab(page, 'Guesses');
  const questions = guesses.locator('.guess-question');
  const flipAll = guesses.getByRole('button', { name: 'Flip all' });
  await expect(flipAll).toBeVisible();
  const [asked, sentence] = [await questions.allTextContents(), await headlineSentence(page).textContent()];

  await flipAll.click();
  await expect(headlineSentence(page)).not.toHaveText(sentence);
  await expect(questions).not.toHaveText(asked);
  const flipped = await questions.allTextContents();
  expect(flipped).toEqual([...new Set(flipped)]);

  await flipAll.click();
  await expect(headlineSentence(page)).toHaveText(sentence);
  await expect(questions).toHaveText(asked);
  await expect(guesses.getByRole('button', { name: 'Reset' })).toBeDisabled();
});

test('no duration is quoted where there is only a default', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  await selectResource(page, 'lab_thing.b');
  await expect(inspector(page)).toContainText('It does not exist for a while');
  await expect(page.getByTestId('caption-opentofu')).toContainText('To come');
  await expect(page.getByRole('button', { name: /^OpenTofu: create lab_thing\.b.*unknown time/ })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/\d s\b|minute|\d:\d\d/);
});
