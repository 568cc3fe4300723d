import { expect, test } from '@playwright/test';
import { expectAccessible, inspector, recordTexts, selectResource } from './support/page';

import { button, graph, lettering, open, placeOf, words } from './support/canvas';

test('stepping shows absent and both-exist, and the captions follow', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  await expect(page.getByTestId('order-opentofu')).toHaveText('-b +a +b -a');
  await expect(page.getByTestId('order-pulumi')).toHaveText('+a -a');
  await expect(page.getByTestId('highlighted-pulumi')).toHaveText('lab_thing.b');

  await button(page, 'Step forwards').click();
  await expect(page.getByTestId('caption-opentofu')).toContainText(/Destroying.*lab_thing\.b/);
  await expect(page.getByTestId('caption-pulumi')).toContainText(/Creating.*lab_thing\.a/);
  await page.keyboard.press('.');
  await expect.poll(() => words(page)).toEqual(expect.arrayContaining(['absent', 'creating']));
  await page.keyboard.press('End');
  await expect.poll(() => words(page, 'pulumi')).toEqual(expect.arrayContaining(['replaced', 'kept?']));
  await page.keyboard.press(',');
  await expect.poll(() => words(page)).toContain('destroying · both exist');
});

test('play runs to the end, and the scrubber goes back', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  await button(page, 'Play').click();
  await expect(page.getByTestId('caption-opentofu')).toContainText('Done');
  await expect(button(page, 'Play')).toBeVisible();
  await page.getByRole('slider', { name: 'Playhead' }).fill('0');
  await expect(page.getByTestId('caption-opentofu')).toContainText('To come');
});

test('a bar selects its step', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  const bar = page.getByRole('button', { name: /^OpenTofu: create lab_thing\.b/ });
  await bar.click();
  await expect(bar).toHaveAttribute('aria-current', 'true');
  await expect(inspector(page)).toContainText('lab_thing.b');
  await expect(page.getByTestId('caption-opentofu')).toContainText(/Create lab_thing\.b\. It starts after/);
});

test('the panes pan and zoom as one, and a click selects', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  const before = await placeOf(page, 'lab_thing.b');
  const pane = await graph(page, 'pulumi').boundingBox();
  await page.mouse.move(pane.x + 20, pane.y + 20);
  await page.mouse.down();
  await page.mouse.move(pane.x + 80, pane.y + 50, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await placeOf(page, 'lab_thing.b')).x).toBeGreaterThan(before.x + 30);
  await page.keyboard.press('-');
  await expect.poll(async () => (await placeOf(page, 'lab_thing.b')).pixels).toBeLessThan(before.pixels);
  const after = await placeOf(page, 'lab_thing.b');
  expect(await placeOf(page, 'lab_thing.b', 'pulumi')).toEqual(after);

  await graph(page).click({ position: { x: after.x + 10, y: after.y } });
  await expect(inspector(page)).toContainText('lab_thing.b');
});

test('the arrow keys walk the graph', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  await graph(page).focus();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByTestId('pointed-opentofu')).toContainText(/^lab_thing\.b.*Depends on lab_thing\.a/);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(inspector(page).getByRole('heading').first()).toContainText('lab_thing.a');
});

test('with reduced motion the playhead jumps from one moment to the next', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, 'runs/same-value-cbd');
  await selectResource(page, 'lab_thing.a');
  await inspector(page).getByRole('spinbutton', { name: 'Seconds that the create takes' }).fill('4');
  await expect(page.getByTestId('clock')).toContainText(' s');
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  const shown = await recordTexts(page.getByTestId('clock'));
  await button(page, 'Play').click();
  await expect(page.getByTestId('caption-opentofu')).toContainText('Done');
  const times = [...new Set((await shown()).map(parseFloat))];
  expect(times.filter((time) => !Number.isInteger(time))).toEqual([]);
  expect(times.length).toBeGreaterThan(1);
});

test('the stage is accessible mid-playback', async ({ page }) => {
  await open(page, 'aws/dynamodb-new-local-index');
  await button(page, 'Step forwards').click();
  await button(page, 'Critical path').click();
  await expect(page.getByRole('button', { name: /on the critical path/ }).first()).toBeVisible();
  await expectAccessible(page);
});

test('a proposal is labelled as one', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  await page.getByRole('combobox', { name: 'Pulumi profile' }).selectOption('pulumi-hcl-set-parity');
  await expect(page.getByTestId('order-pulumi')).toHaveText('+a -b +b -a');
  await expect(page.locator('.pane-header').getByText('proposal', { exact: true })).toBeVisible();
});

test('the VPC change opens whole, with labels of 11 px or more, and unfolds', async ({ page }) => {
  await open(page, 'aws/vpc-cidr-change', ['plan.json.gz']);
  const pane = await graph(page).boundingBox();
  const labels = await lettering(page);
  expect(labels.map(({ text }) => text)).toEqual(expect.arrayContaining(['vpc', 'subnet', 'lb.public']));
  expect(Math.min(...labels.map(({ pixels }) => pixels))).toBeGreaterThanOrEqual(11);
  expect(labels.filter(({ x, y, right }) => x < 0 || y < 0 || right > pane.width || y > pane.height)).toEqual([]);

  const subnets = await placeOf(page, 'subnet');
  await graph(page).dblclick({ position: { x: subnets.x + 10, y: subnets.y } });
  await expect
    .poll(async () => (await words(page, 'pulumi')).filter((text) => text.startsWith('subnet.this[')).length)
    .toBeGreaterThan(2);
  await button(page, 'Fold module.network.aws_subnet.this').click();
  await expect.poll(() => words(page, 'pulumi')).toContain('subnet');
});

test('the large plan opens on one pattern times twelve, and a cell can be opened', async ({ page }) => {
  await open(page, 'aws/large', ['plan.json.gz']);
  expect(await words(page)).toEqual(expect.arrayContaining(['module.cell ×12', 'vpc']));
  // The arrow keys only move through the menu.
  await button(page, 'Open one instance of a module').press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('menuitem', { name: 'cell03' })).toBeFocused();
  expect(await words(page)).toContain('module.cell ×12');
  await page.keyboard.press('Enter');
  await expect.poll(() => words(page)).toContain('module.cell["cell03"]');

  await selectResource(page, 'module.cell["cell07"].aws_lb.public');
  await expect(
    page
      .getByRole('region', { name: 'Timeline' })
      .getByRole('button', { name: /^module\.cell\["cell07"\]\.aws_lb\.public/ }),
  ).toHaveAttribute('aria-current', 'true');
  await expect(page.getByRole('navigation', { name: 'Unfolded' })).toContainText('cell07');
  await expect(page.getByTestId('minimap')).toBeVisible();
});

test('the lists make way for the inspector when a node is clicked, and come back', async ({ page }) => {
  await open(page, 'runs/same-value-cbd');
  const { x, y } = await placeOf(page, 'lab_thing.b');
  await graph(page).click({ position: { x, y } });
  await expect(inspector(page)).toContainText('lab_thing.b');
  await expect(page.getByRole('searchbox')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('searchbox')).toBeVisible();
});

test('between the lists and the inspector, the graph is laid out again to stay readable', async ({ page }) => {
  await open(page, 'aws/instance-ami-same-zone');
  await selectResource(page, 'aws_ebs_volume.store["data"]');
  const { width } = await graph(page).boundingBox();
  const readable = async () =>
    (await lettering(page)).flatMap(({ text, x, right, pixels }) =>
      text.includes('.') && x >= 0 && right <= width && pixels >= 11 ? text : [],
    );
  await expect.poll(readable).toHaveLength(5);
});

test('Terraform’s actions play as steps', async ({ page }) => {
  await open(page, 'local/actions');
  await expect(page.getByRole('banner')).toContainText(/\d invoked/);
  await expect(page.getByRole('button', { name: /^Terraform: invoke action\./ }).first()).toBeVisible();
  await page.keyboard.press('End');
  await expect.poll(() => words(page)).toContainEqual(expect.stringMatching(/^ran\b/));
});

test('a cyclic plan opens on its cycle', async ({ page }) => {
  await open(page, 'graphs/opentofu-1002', ['plan.json', 'tfplan']);
  await expect.poll(async () => (await words(page)).filter((word) => word === 'in a cycle')).toHaveLength(2);
});
