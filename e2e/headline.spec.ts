import { expect, test } from '@playwright/test';
import { expectOrders, highlighted, inspector, openFixture, openTab, headline } from './support/page';

test('the same-value case diverges if the token keeps its value, and only in order if it does not', async ({
  page,
}) => {
  await openFixture(page, 'runs/same-value-cbd');
  await expectOrders(page, '-b +a +b -a', '+a -a');
  await expect(highlighted(page, 'opentofu')).toHaveText('lab_thing.b');
  await expect(highlighted(page, 'pulumi')).toHaveText('lab_thing.b');
  await expect(headline(page)).toContainText(/if .*token.* keeps its value/);
  await expect(headline(page)).toContainText('assumed');

  await headline(page).getByRole('radio', { name: 'No' }).check();
  await expectOrders(page, '-b +a +b -a', '+a -b +b -a');
  await expect(highlighted(page, 'pulumi')).toBeEmpty();

  await headline(page).getByRole('radio', { name: 'Yes' }).check();
  await expectOrders(page, '-b +a +b -a', '+a -a');
});

test('without create_before_destroy the engines agree, and nothing is highlighted', async ({ page }) => {
  await openFixture(page, 'runs/same-value-dbr');
  await expectOrders(page, '-b -a +a +b', '-b -a +a +b');
  await expect(headline(page)).toContainText('same order');
  await expect(highlighted(page, 'opentofu')).toBeEmpty();
  await expect(highlighted(page, 'pulumi')).toBeEmpty();
});

test('the same-value case plays on terraform_data', async ({ page }) => {
  await openFixture(page, 'runs/builtin-same-value-cbd');
  await expectOrders(page, '-b +a +b -a', '+a -a');
  await expect(highlighted(page, 'pulumi')).toHaveText('terraform_data.b');
});

test('on terraform_data the twin without create_before_destroy still differs, and the page says why', async ({
  page,
}) => {
  await openFixture(page, 'runs/builtin-same-value-dbr');
  await expectOrders(page, '-b -a +a +b', '-a +a');
  await expect(highlighted(page, 'pulumi')).toHaveText('terraform_data.b');
  const differences = await openTab(page, 'Differences');
  await differences.getByRole('treeitem', { name: 'terraform_data.b' }).first().click();
  await expect(inspector(page)).toContainText(/triggers_replace.*never destroys terraform_data/);
});

test('an image bump, with the state after it, highlights exactly the two volumes', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone', ['plan.json', 'after-state.json']);
  const volumes = 'aws_ebs_volume.store["data"], aws_ebs_volume.store["wal"]';
  await expect(highlighted(page, 'opentofu')).toHaveText(volumes);
  await expect(highlighted(page, 'pulumi')).toHaveText(volumes);
  await expect(headline(page)).toContainText(/OpenTofu destroys 2 .*volumes.*Pulumi keeps them\./);
  await expect(headline(page).getByRole('radio')).toHaveCount(0);
});

test('the main cause is that of the harm, though another changes more', async ({ page }) => {
  await openFixture(page, 'aws/security-group-rename');
  await expect(headline(page)).toContainText(/Main cause: \w+ changed on aws_security_group\.worker/);
});
