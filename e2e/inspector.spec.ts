import { expect, test, type Page } from '@playwright/test';
import {
  expectOrders,
  inspector,
  openFailure,
  openFixture,
  openTab,
  order,
  selectResource,
  headline,
} from './support/page';

const section = (page: Page, name: string) => inspector(page).getByRole('group', { name, exact: true });
const banner = (page: Page) => page.getByRole('region', { name: 'Experiment' });

test('a chain leads from a volume back to the edit, and Back returns', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone');
  await expect(inspector(page)).toBeHidden();
  await selectResource(page, 'aws_ebs_volume.store["data"]');
  await expect(section(page, 'Why')).toContainText(/ami.*availability_zone.*forces replacement/);

  await section(page, 'Why').getByRole('button', { name: 'aws_instance' }).first().click();
  await expect(inspector(page).getByRole('heading', { level: 2 })).toContainText('aws_instance');
  await expect(section(page, 'Before and after').getByRole('listitem').first()).toContainText(
    /ami.*forces replacement/,
  );

  await inspector(page).getByRole('button', { name: 'Back', exact: true }).click();
  await expect(inspector(page).getByRole('heading', { level: 2 })).toHaveText('aws_ebs_volume.store["data"]');
});

test('a guess flips from the inspector, and all at once from the list', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  await selectResource(page, 'lab_thing.b');
  await inspector(page).getByRole('radiogroup', { name: 'keep its value' }).getByLabel('No').check();
  await expect(order(page, 'pulumi')).toHaveText('+a -b +b -a');

  const guesses = await openTab(page, 'Guesses');
  await guesses.getByRole('button', { name: 'Reset' }).click();
  await expect(order(page, 'pulumi')).toHaveText('+a -a');
  await guesses.getByRole('button', { name: 'Flip all' }).click();
  await expect(order(page, 'pulumi')).toHaveText('+a -b +b -a');
  await guesses.getByRole('radio', { name: 'What is uncertain' }).check();
  await expect(guesses).toContainText('tofu plan -out');
});

test('an experiment changes both panes, says that it is one, and has a way back', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  await selectResource(page, 'lab_thing.a');
  await inspector(page).getByRole('checkbox', { name: 'create_before_destroy' }).uncheck();
  await expectOrders(page, '-b -a +a +b', '-b -a +a +b');
  await expect(banner(page)).toContainText('not the real plan');

  await expect(banner(page).getByRole('listitem').first()).toContainText(/Pulumi.*1 replacement.* → 2 replacements/);
  await banner(page).getByRole('button', { name: 'Details' }).click();
  await expect(banner(page)).toContainText('create_before_destroy = false');

  await banner(page).getByRole('button', { name: 'Back to the real plan' }).click();
  await expectOrders(page, '-b +a +b -a', '+a -a');
  await expect(banner(page)).toBeHidden();
});

test('a resource that the plan leaves alone can be replaced on request', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone');
  await selectResource(page, 'module.network.aws_vpc.this');
  await inspector(page).getByRole('checkbox', { name: 'Replace it with -replace' }).check();
  await expect(inspector(page).getByRole('list', { name: 'Actions' })).toContainText('OpenTofu replaces');
  await banner(page).getByRole('button', { name: 'Details' }).click();
  await expect(banner(page)).toContainText('-replace');
});

test('a step says what it waits for, and its duration can be set', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  await selectResource(page, 'lab_thing.a');
  const steps = section(page, 'Order');
  await expect(steps).toContainText(/Waits for 1 step.*destroy lab_thing\.b guaranteed/);
  await steps.getByRole('spinbutton', { name: 'Seconds that the create takes' }).fill('600');
  await expect(steps).toContainText(/10 min.*your figure/);
  const bar = page.getByRole('button', { name: /^OpenTofu: create lab_thing\.a.*by your figure/ });
  await expect(bar).toHaveCSS('background-image', /gradient/);
  await expect(banner(page)).toBeVisible();
});

test('a failed step leaves an absence with no end, and names the steps that never start', async ({ page }) => {
  await openFixture(page, 'aws/security-group-rename');
  await selectResource(page, 'aws_security_group.web');
  await inspector(page).getByRole('checkbox', { name: 'Make the create fail' }).check();
  await expect(banner(page).getByRole('listitem').first()).toContainText(/→ .*3 left destroyed/);
  const rules = page
    .getByRole('list', { name: 'Steps by resource' })
    .getByRole('listitem')
    .filter({ hasText: 'rule.web' });
  await expect(rules.first()).toContainText(/absent to the end.*left destroyed · \d steps? never start/);

  const failure = await openFailure(page, 'opentofu');
  await expect(failure.getByRole('region', { name: 'Never started' })).toContainText(/update aws_instance\.web\[0\]/);
  await failure.getByRole('button', { name: '3 left destroyed' }).click();
  await expect(inspector(page).getByRole('definition').first()).toHaveText('3 not carried out · 3 left destroyed');
});

test('a cycle is shown with a reason for each edge', async ({ page }) => {
  await openFixture(page, 'graphs/opentofu-1005', ['plan.json', 'tfplan']);
  await expect(headline(page)).toContainText('cycle');
  const edges = (await openFailure(page, 'opentofu')).getByRole('listitem');
  await expect(edges.nth(1)).toBeVisible();
  for (const edge of await edges.all()) await expect(edge).toContainText(/waits for .+, because \w+/);
});

test('a finding gives evidence and a fix, and its unlucky order plays the error', async ({ page }) => {
  await openFixture(page, 'aws/literal-name-missing-edge', ['plan.json', 'tfplan']);
  const findings = await openTab(page, 'Findings');
  await findings.getByRole('treeitem', { name: 'aws_iam_role_policy_attachment' }).first().click();
  await expect(section(page, 'Evidence')).toContainText('role');
  await expect(section(page, 'What to do').locator('pre').first()).toContainText('aws_iam_role.thumbnailer');

  await inspector(page).getByRole('button', { name: 'Play the unlucky order' }).click();
  await expect(banner(page)).toContainText('aws_iam_role_policy_attachment');
  await expect(await openFailure(page, 'opentofu')).toContainText('Fails to create aws_iam_role_policy_attachment');
});

test('selecting a finding moves the playhead', async ({ page }) => {
  await openFixture(page, 'aws/instance-ami-same-zone');
  const playhead = page.getByRole('slider').first();
  await expect(playhead).toHaveValue('0');
  const findings = await openTab(page, 'Findings');
  await findings.getByRole('treeitem', { name: 'aws_ebs_volume' }).first().click();
  await expect(playhead).not.toHaveValue('0');
});

test('a secret stays masked until it is revealed, and search never finds it', async ({ page }) => {
  const secret = 'fake-password-for-tests';
  await openFixture(page, 'aws/instance-ami-same-zone', ['plan.json', 'tfplan']);
  await page.getByRole('searchbox').fill(secret);
  await expect(page.getByText('No resource or finding matches.')).toBeVisible();

  await selectResource(page, 'aws_ssm_parameter.admin_password');
  await inspector(page)
    .getByRole('button', { name: /^Show \d+/ })
    .click();
  await expect(section(page, 'Source')).toContainText('var.admin_password');
  await expect(page.locator('body')).not.toContainText(secret);
  await inspector(page).getByRole('button', { name: 'Reveal sensitive values' }).click();
  await expect(inspector(page)).toContainText(secret);
  await page.getByRole('button', { name: 'Mask secrets again' }).click();
  await expect(page.locator('body')).not.toContainText(secret);
});

test('conditions of a deferred read are undecided', async ({ page }) => {
  await openFixture(page, 'hazards/many-deferred-reads');
  await page.getByRole('searchbox').fill('data.lab_lookup.foo[0]');
  await page.keyboard.press('Enter');
  await expect(section(page, 'Checks')).toContainText('undecided');
});
