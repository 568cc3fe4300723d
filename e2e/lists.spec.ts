import { expect, test } from '@playwright/test';
import { addFilter, inspector, lists, openExample, openFixture, openTab, order, headline } from './support/page';

test('the large plan names its cause, folds its modules, and narrows to one cell', async ({ page }) => {
  await openExample(page, '864 replacements');
  await expect(headline(page)).toContainText(/cidr_block.*864 replacements/);

  const changes = await openTab(page, 'Changes');
  await changes.getByRole('radio', { name: 'By module' }).check();
  await expect(changes.getByRole('treeitem').first()).toContainText('cell[*]');
  expect(await changes.getByRole('treeitem').count()).toBeLessThan(60);

  await addFilter(page, 'Module', 'module.cell["cell01"]');
  await expect(lists(page).getByRole('tab', { name: 'Changes' })).toHaveText('Changes 75');
  const differences = await openTab(page, 'Differences');
  await expect(differences.getByRole('treeitem').nth(1)).toContainText(/\d+ of its [\d,]+ resources/);
  const guessed = await lists(page).getByRole('tab', { name: 'Guesses' }).innerText();

  await lists(page).getByRole('button', { name: 'Remove filter' }).click();
  await addFilter(page, 'Action', 'unchanged');
  const [unchanged] = /[\d,]+(?= unchanged)/.exec(await page.getByRole('banner').innerText());
  await expect(lists(page).getByRole('tab', { name: 'Changes' })).toHaveText(`Changes ${unchanged}`);
  await expect((await openTab(page, 'Changes')).getByRole('treeitem').first()).toContainText(unchanged);
  await addFilter(page, 'Type', 'aws_flow_log');
  expect(guessed).toMatch(/[1-9]/);
  await expect(await openTab(page, 'Guesses')).toContainText('Nothing passes the filters.');
});

test('filters narrow the lists, and can be removed', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone', ['plan.json', 'after-state.json']);
  const changes = await openTab(page, 'Changes');
  const resources = changes.getByRole('treeitem', { name: ': OpenTofu' });
  await expect(resources).toHaveCount(6);

  await addFilter(page, 'Type', 'aws_ebs_volume');
  await expect(resources).toHaveCount(2);
  await expect(resources.first()).toHaveAccessibleName(/OpenTofu replaces; Pulumi \(HCL\) keeps/);
  await lists(page).getByRole('button', { name: 'Remove filter aws_ebs_volume' }).click();
  await expect(resources).toHaveCount(6);

  // Pulumi keeps the volumes, which does not make them unchanged.
  await addFilter(page, 'Action', 'unchanged');
  await expect(resources).toHaveCount(4);
  await expect(changes).not.toContainText('aws_ebs_volume');
});

test('search takes plurals, the words for a type, and the address that a resource had', async ({ page }) => {
  const results = lists(page).getByRole('tree', { name: 'Results' });
  await openFixture(page, 'aws/instance-ami-same-zone');
  await page.getByRole('searchbox').fill('EBS volumes');
  await expect(results.getByRole('treeitem', { name: /^aws_ebs_volume\.store\[/ })).toHaveCount(2);

  await openFixture(page, 'aws/count-shift-and-renames');
  await page.getByRole('searchbox').fill('aws_ssm_parameter.token');
  await expect(results.getByRole('treeitem', { name: 'deploy_token:' })).toContainText('was aws_ssm_parameter.token');
});

test('the keyboard alone searches, selects, flips a guess and opens the help', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  const title = inspector(page).getByRole('heading', { level: 2 });
  await page.keyboard.press('/');
  await page.keyboard.type('lab_thing.b');
  await page.keyboard.press('Enter');
  await expect(title).toHaveText('lab_thing.b');

  await page.keyboard.press('Tab');
  await page.keyboard.press('3');
  await expect(page.getByRole('tree', { name: 'Changes' })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('tree', { name: 'Changes' })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(title).toHaveText('lab_thing.a');
  await page.keyboard.press('Escape');
  await expect(inspector(page)).toBeHidden();

  await headline(page).getByRole('radio', { name: 'Yes' }).press('ArrowRight');
  await expect(order(page, 'pulumi')).toHaveText('+a -b +b -a');

  await page.keyboard.press('b');
  await expect(page.getByRole('tablist')).toBeHidden();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Play or pause');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(headline(page).getByRole('radio', { name: 'No' })).toBeFocused();
});

test('a fault in one panel leaves the others working', async ({ page }) => {
  // Spoils one kind of question on its way to the worker.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transfer) {
      const [name] = message.argumentList ?? [];
      if (name?.value === 'inspectValues') name.value = 'noSuchQuery';
      post.call(this, message, transfer);
    };
  });
  await openFixture(page, 'runs/same-value-cbd');
  const changes = await openTab(page, 'Changes');
  await changes.getByRole('treeitem', { name: 'lab_thing.b:' }).click();
  await expect(inspector(page).getByRole('alert')).toContainText('The inspector could not be shown');

  await headline(page).getByRole('radio', { name: 'No' }).check();
  await expect(order(page, 'pulumi')).toHaveText('+a -b +b -a');
  await expect(changes.getByRole('treeitem', { name: 'lab_thing.b:' })).toHaveAccessibleName(/Pulumi \(HCL\) replaces/);
});
