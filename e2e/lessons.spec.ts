import { expect, test, type Locator, type Page } from '@playwright/test';
import { expectAccessible, fixture, inspector, lists, pickFiles, headline } from './support/page';

/** What a reader does at one step, and what the rest of the page must then say. */
interface Step {
  answer?: string;
  headline?: RegExp;
  list?: RegExp;
  selected?: string;
  experiment?: boolean;
}

const AGREE = /same \d+ steps in the same order/;
const AS_PREDICTED = /(Nothing in the log contradicts.*){2}/s;
const SPARES_B = /OpenTofu replaces lab_thing\.b.* Pulumi keeps/;
const OTHER_ORDER = /OpenTofu destroys lab_thing\.b before it creates lab_thing\.a/;

const LESSONS: Record<string, Step[]> = {
  'Reading the graph': [
    {},
    { selected: 'lab_thing.a' },
    { headline: /Pulumi destroys lab_thing\.c before it destroys lab_thing\.b/ },
    {},
    { answer: 'b and d', experiment: true },
    { list: AS_PREDICTED },
  ],
  'Create before destroy': [
    { headline: /lab_thing\.a is destroyed while lab_thing\.b/ },
    {},
    { answer: 'After b is updated', experiment: true },
    { selected: 'lab_thing.a', experiment: false },
    {},
    { answer: 'Destroyed, then created', experiment: true },
    { list: AS_PREDICTED },
  ],
  'Same value, different action': [
    { headline: SPARES_B },
    { headline: SPARES_B },
    { answer: 'Replaces it, after a is created', headline: OTHER_ORDER, list: /token/ },
    { answer: 'Replaces it', headline: AGREE, experiment: true },
    { headline: AGREE, experiment: false },
    { headline: OTHER_ORDER },
    { answer: 'Destroy b', headline: AGREE },
    { headline: OTHER_ORDER },
    { headline: SPARES_B },
    { list: /lab_thing\.b is replaced.* in the preview, but/ },
  ],
  'The unchanged name': [
    { headline: /Pulumi replaces .* OpenTofu keeps/ },
    { selected: 'lab_thing.b' },
    {},
    { answer: 'Only a', headline: AGREE },
    { selected: 'aws_cloudwatch_log_group.audit', headline: /Pulumi .*log.group/ },
    { selected: 'aws_dynamodb_table_item.setting' },
  ],
  'The false green plan': [
    { list: /pulsar_permission_grant/ },
    { answer: 'Yes', experiment: true },
    { answer: 'Yes', experiment: false },
    { headline: AGREE },
    { headline: AGREE },
    { list: /lost Creating aws_iam_role_policy_attachment\.thumbnailer_logs.*won Creating aws_iam_role_policy_att/s },
  ],
  'Deferred reads': [
    { headline: /100 data sources/ },
    { answer: 'After the create, all together' },
    { headline: /OpenTofu replaces 6 resources/ },
    { selected: 'aws_cloudwatch_log_group.this' },
    { headline: /Pulumi keeps/ },
    { list: /Absent 6.*Pulumi \(HCL\) ran 5 steps/s },
  ],
  'Incident: the name collision': [
    {},
    { selected: 'aws_vpc_security_group_ingress_rule.proxy' },
    { list: /3 objects missing.*InvalidGroup\.Duplicate/s },
    { headline: /both engines the apply failed/ },
    { answer: 'No', experiment: true },
    { experiment: true },
    { experiment: true },
  ],
  'Incident: the VPC change': [
    { list: /72 replacements/ },
    { selected: 'aws_lb_listener_rule.this' },
    { selected: 'aws_lb_target_group.this' },
    { list: /29 objects missing.*ResourceInUse.*146 steps .* succeeded/s },
    { answer: 'No' },
  ],
};

const guideOn = (page: Page): Locator => page.getByRole('region', { name: 'Lesson', exact: true });
const cardsOn = (page: Page): Locator => page.getByRole('region', { name: 'Lessons' }).getByRole('button');

async function start(page: Page, title: string): Promise<Locator> {
  await page.goto('./');
  await cardsOn(page).filter({ hasText: title }).click();
  await expect(guideOn(page)).toHaveAttribute('aria-busy', 'false');
  return guideOn(page);
}

async function check(page: Page, step: Step): Promise<void> {
  const guide = guideOn(page);
  if (step.answer) {
    await guide.getByRole('button', { name: step.answer, exact: true }).click();
    await expect(guide).toContainText('Right.');
  }
  await expect(guide).toHaveAttribute('aria-busy', 'false');
  if (step.headline) await expect(headline(page)).toContainText(step.headline);
  if (step.list) await expect(lists(page)).toContainText(step.list);
  if (step.selected) await expect(inspector(page)).toContainText(step.selected);
  if (step.experiment !== undefined) {
    await expect(page.getByRole('region', { name: 'Experiment' })).toHaveCount(Number(step.experiment));
  }
}

test('the gallery holds the lessons that are played here', async ({ page }) => {
  await page.goto('./');
  await expect(cardsOn(page).locator('strong')).toHaveText(Object.keys(LESSONS));
});

for (const [title, steps] of Object.entries(LESSONS)) {
  test(`"${title}" plays to its end`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    const guide = await start(page, title);
    for (const [index, step] of steps.entries()) {
      if (index > 0) await guide.getByRole('button', { name: 'Next', exact: true }).click();
      await expect(guide).toContainText(`${index + 1} of ${steps.length}`);
      await expect(guide).toHaveAttribute('aria-busy', 'false');
      await check(page, step);
    }
    await expect(guide.getByRole('button', { name: /^(Next lesson|All lessons)$/ })).toBeVisible();
  });
}

test('a lesson plays by keyboard, goes back, and ends when another plan is opened', async ({ page }) => {
  const guide = await start(page, 'Create before destroy');
  await expect(page.getByRole('slider').first()).not.toHaveValue('0');
  for (const number of [2, 3, 4]) {
    await page.keyboard.press('Enter');
    await expect(guide).toContainText(`${number} of 7`);
    await expect(guide).toHaveAttribute('aria-busy', 'false');
  }
  await guide.getByRole('button', { name: 'Back' }).click();
  await guide.getByRole('button', { name: 'Never' }).click();
  await expect(guide).toContainText('The answer is “After b is updated”');
  await expectAccessible(page);

  await pickFiles(page, fixture('runs/same-value-cbd/plan.json'));
  await expect(headline(page)).toContainText(SPARES_B);
  await expect(guide).toHaveCount(0);
});

test("a teacher's exported investigation plays from the gallery", async ({ page }) => {
  const card = { title: 'Our outage', summary: 'What happened.', file: 'outage.html' };
  await page.route('**/lessons/index.json', (route) => route.fulfill({ json: [card] }));
  await page.route('**/lessons/outage.html', (route) => route.fulfill({ path: fixture('saved/format-1.html') }));
  await page.goto('./');
  await cardsOn(page).click();
  const slide = page.getByRole('region', { name: 'Note', exact: true });
  await expect(slide).toContainText('The alarm fired here.');
  await page.keyboard.press(']');
  await slide.getByRole('button', { name: 'Yes' }).click();
  await expect(slide).toContainText('Right.');
});
