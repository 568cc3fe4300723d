import { expect, test, type Locator, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { button, graph, lettering, open, placeOf, words } from './support/canvas';
import {
  fixture,
  headline,
  inspector,
  lists,
  openExample,
  openFixture,
  openTab,
  order,
  selectResource,
} from './support/page';

const VPC = ['aws/vpc-cidr-change', ['plan.json.gz']] as const;

const rows = (page: Page): Locator => page.getByRole('list', { name: 'Steps by resource' }).getByRole('listitem');
const timeline = (page: Page): Locator => page.getByRole('region', { name: 'Timeline', exact: true });
const crumbs = (page: Page): Locator => page.getByRole('navigation', { name: 'Unfolded' });

test('where only the order differs the timeline leads, with six rows, and a key gives either the stage', async ({
  page,
}) => {
  await open(page, ...VPC);
  expect((await timeline(page).boundingBox()).y).toBeLessThan((await graph(page).boundingBox()).y);
  await expect(rows(page).nth(5)).toBeInViewport({ ratio: 0.95 });
  await expect(
    rows(page)
      .first()
      .getByRole('button', { name: /^Pulumi.*failed/ }),
  ).toBeVisible();
  await expect(rows(page).nth(1).getByRole('button', { name: 'different order' })).toBeVisible();

  const tabs = lists(page).getByRole('tab');
  await expect(tabs.first()).toHaveAttribute('aria-selected', 'true');
  await expect(tabs.last()).toBeInViewport({ ratio: 1 });
  expect((await tabs.last().boundingBox()).y).toBe((await tabs.first().boundingBox()).y);
  await expect(page.getByRole('list', { name: 'Legend' })).toBeHidden();

  await page.keyboard.press('t');
  await expect(graph(page)).toHaveCount(0);
  await expect(rows(page).nth(15)).toBeInViewport();
  await expect(page.getByTestId('ending-pulumi')).toBeVisible();
  await page.keyboard.press('g');
  await expect(rows(page)).toHaveCount(0);
  await expect.poll(() => words(page)).toContain('vpc');
  await page.keyboard.press('g');
  await expect(rows(page).nth(5)).toBeInViewport();
});

test('on a small screen a tried fix takes two lines, and leaves the way back and the timeline in sight', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, ...VPC);
  await lists(page)
    .getByRole('treeitem', { name: /^aws_security_group\.lb/ })
    .first()
    .click();
  await inspector(page).getByRole('button', { name: 'Try it' }).first().click();
  const banner = page.getByRole('region', { name: 'Experiment' });
  await expect(banner.getByRole('button', { name: 'Back to the real plan' })).toBeInViewport({ ratio: 1 });
  expect((await banner.boundingBox()).height).toBeLessThan(50);
  await expect(banner.getByRole('listitem').first().locator('strong')).toBeInViewport({ ratio: 0.99 });
  await expect(timeline(page)).toBeInViewport({ ratio: 1 });
  await expect(button(page, 'Play')).toBeInViewport({ ratio: 1 });
});

test('what loses data looks alarming, and its twin on the other engine does not', async ({ page }) => {
  await open(page, 'aws/instance-ami-same-zone');
  const [red, green] = /#(..)(..)/.exec((await placeOf(page, 'loses data')).colour).slice(1);
  expect(parseInt(red, 16)).toBeGreaterThan(3 * parseInt(green, 16));
  expect(await words(page, 'pulumi')).not.toContain('loses data');
  await expect(rows(page).filter({ hasText: 'loses data' })).toContainText('aws_ebs_volume.store');
});

test('what goes missing unnoticed is never drawn as kept', async ({ page }) => {
  await open(page, 'aws/dynamodb-new-local-index');
  expect(await words(page)).toContain('goes missing');
  await expect(rows(page).filter({ hasText: 'silently missing' })).toContainText('dynamodb_table_item.setting');
});

test('a plan without its configuration says that edges are missing', async ({ page }) => {
  await page.route('**/examples/same-value-cbd/plan.json.gz', async (route) => {
    const { configuration: _configuration, ...plan } = JSON.parse(
      readFileSync(fixture('runs/same-value-cbd/plan.json'), 'utf8'),
    );
    await route.fulfill({ json: plan });
  });
  await openExample(page, 'Same value');
  await expect(
    rows(page).first().getByRole('button', { name: 'may depend on more than the files show' }),
  ).toBeVisible();
  await button(page, 'Edges may be missing').click();
  await expect(page.getByRole('region', { name: 'Edges may be missing' })).toContainText(/no configuration.*tofu plan/);
});

for (const [width, height] of [
  [1920, 1080],
  [390, 844],
]) {
  test(`captions and names are whole at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await openExample(page, 'A VPC change');
    await expect(headline(page)).toBeInViewport({ ratio: 1 });
    await expect(order(page, 'pulumi')).not.toBeEmpty();
    const isCut = (element) =>
      element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
    expect(await rows(page).locator('.timeline-name-text').first().evaluate(isCut)).toBe(false);

    const caption = page.getByTestId('caption-opentofu').locator('> span');
    const size = await graph(page).boundingBox();
    for (const share of ['100', '300', '1000']) {
      const before = await caption.innerText();
      await page.getByRole('slider', { name: 'Playhead' }).fill(share);
      await expect(caption).not.toHaveText(before, { useInnerText: true });
      await expect(caption).not.toContainText('…');
      expect(await caption.evaluate(isCut)).toBe(false);
      expect((await graph(page).boundingBox()).height).toBe(size.height);
    }
  });
}

test('drilling into the large plan keeps its path, whichever cell is chosen', async ({ page }) => {
  await open(page, 'aws/large', ['plan.json.gz']);
  await button(page, 'Unfold module.cell[*].module.service[*]').press('Enter');
  await expect(button(page, 'Fold module.cell[*].module.service[*]')).toBeFocused();
  await page.keyboard.press('t');
  await page.getByRole('button', { name: /^Unfold .*service\[\*\]\.aws_instance\.this$/ }).click();
  await expect(crumbs(page)).toContainText(/module\.cell ×12.*module\.service.*instance/);
  await page.getByRole('button', { name: /^Unfold .*aws_instance\.this\[0\]$/ }).click();
  await expect(rows(page).filter({ hasText: 'cell01 › api' })).toBeVisible();

  await page.keyboard.press('t');
  await crumbs(page).getByRole('button', { name: 'Instances of module.cell[*]', exact: true }).click();
  await page.getByRole('menuitem', { name: 'cell07' }).click();
  await expect(crumbs(page)).toContainText(/cell07.*module\.service.*instance/);
  const { height } = await graph(page).boundingBox();
  await expect
    .poll(async () => (await lettering(page)).some(({ text, y }) => text === 'api' && y > 0 && y < height))
    .toBe(true);

  await crumbs(page).getByRole('button', { name: 'Overview' }).click();
  await expect(crumbs(page)).toBeHidden();
});

test('the minimap keeps off the selection', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  await selectResource(page, 'lab_thing.b');
  await graph(page).press('+');
  const { width, height } = await graph(page, 'pulumi').boundingBox();
  // Pans the selected node into the corner where the minimap would be.
  const [pane, label] = [await graph(page, 'pulumi').boundingBox(), await placeOf(page, 'lab_thing.b', 'pulumi')];
  await page.mouse.move(pane.x + label.x, pane.y + label.y);
  await page.mouse.down();
  await page.mouse.move(pane.x + width - 90, pane.y + height - 40, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await page.getByTestId('minimap').boundingBox()).y).toBeLessThan(pane.y + 20);
});

test('a folded node counts the steps that are running', async ({ page }) => {
  await open(page, 'aws/instance-ami-same-zone');
  await page.getByRole('button', { name: /^OpenTofu: delete aws_ebs_volume/ }).click();
  await expect.poll(() => words(page)).toContain('destroying 2/2');
});

test('the playback keys work from the speed menu, and parallelism refuses what it cannot use', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  await expect(button(page, 'Play')).toBeEnabled();
  await page.getByRole('combobox', { name: 'Speed' }).press('.');
  await expect(page.getByTestId('caption-opentofu')).toContainText('Destroying');

  await button(page, '10 at once').click();
  const field = page.getByRole('spinbutton', { name: 'Parallelism' });
  await field.clear();
  await field.pressSequentially('2.5');
  await field.blur();
  await expect(field).toHaveValue('2.5');
  await expect(field).toHaveAccessibleDescription(/Not used.*whole number/);
  await expect(button(page, '10 at once')).toBeVisible();
  await field.fill('1');
  await expect(page.getByRole('region', { name: 'Experiment' })).toContainText('1 step runs at once');
});

test('the guess beside the headline stays under the pointer that answers it', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone');
  const guess = headline(page).getByRole('radiogroup');
  const [question, place] = [await guess.getAttribute('aria-label'), await guess.boundingBox()];
  await guess.getByLabel('No').check();
  await expect(page.getByTestId('ending-pulumi')).toHaveText('2 lose data');
  // Another flipped guess would now come first.
  await (
    await openTab(page, 'Guesses')
  )
    .getByRole('radio', { checked: false, name: /^(Yes|No)$/ })
    .last()
    .click();
  await guess.getByLabel('Yes').check();
  await expect(page.getByTestId('ending-pulumi')).not.toHaveText('2 lose data');
  await expect(guess).toHaveAttribute('aria-label', question);
  expect(await guess.boundingBox()).toEqual(place);
});
