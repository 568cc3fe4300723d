import { expect, test, type Locator, type Page } from '@playwright/test';
import { pathToFileURL } from 'node:url';
import { exportHtml } from './support/exports';
import {
  expectAccessible,
  expectOrders,
  fixture,
  headline,
  inspector,
  lists,
  openFixture,
  openTab,
  pickFiles,
  selectResource,
} from './support/page';
import { editor, replaceLine } from './support/playground';

/** What a reader does at one step, and what the rest of the page must then say. */
interface Step {
  answer?: string;
  headline?: RegExp;
  list?: RegExp;
  selected?: string;
  experiment?: boolean;
  orders?: [opentofu: string, pulumi: string];
  /** In the editor. */
  line?: string;
  exercise?: true;
}

const AGREE = /same \d+ steps in the same order/;
const EXERCISE: Step = { exercise: true };
const VOLUME_LOST = '-data +web +data -web';

const LESSONS: Record<string, Step[]> = {
  'Reading the graph': [
    {},
    {},
    {},
    {},
    { answer: 'The subnet and the instance', experiment: true },
    { experiment: false },
  ],
  'Create before destroy': [
    { orders: ['-web +web ~www', '-web +web ~www'] },
    {},
    {
      answer: 'After the record is updated',
      orders: ['+web ~www -web', '+web ~www -web'],
      line: 'create_before_destroy = true',
    },
    {},
    {},
    { answer: 'Destroyed, then created', orders: ['-web -app +app +web', '-web -app +app +web'] },
    { list: /(Nothing in the log contradicts.*){2}/s },
  ],
  'Same value, different action': [
    { orders: [VOLUME_LOST, '+web -web'] },
    {},
    { answer: 'Replaces it after the new instance exists', orders: [VOLUME_LOST, '+web -data +data -web'] },
    { answer: 'Replaces it', orders: ['-data -web +web +data', '-data -web +web +data'] },
    {},
    { orders: [VOLUME_LOST, '+web -data +data -web'], line: 'create_before_destroy = true' },
    { answer: 'Destroy the volume', orders: [VOLUME_LOST, VOLUME_LOST] },
    { orders: [VOLUME_LOST, '+web -web'] },
    { list: /in the preview, but/ },
    EXERCISE,
  ],
  'The unchanged name': [
    { orders: ['-web +web', '-audit -web +web +audit'] },
    {},
    {},
    { answer: 'Only the instance', headline: AGREE },
    { selected: 'aws_cloudwatch_log_group.audit', headline: /Pulumi .*log.group/ },
    { selected: 'aws_dynamodb_table_item.setting' },
    EXERCISE,
  ],
  'The false green plan': [
    { headline: /aws_iam_role_policy_attachment/ },
    { answer: 'Yes', experiment: true },
    { answer: 'Yes', experiment: false, headline: AGREE, line: 'aws_iam_role.worker.name' },
    { headline: AGREE, line: 'aws_iam_role.worker.id' },
    { list: /lost Creating aws_iam_role_policy_attachment\.thumbnailer_logs.*won Creating aws_iam_role_policy_att/s },
    EXERCISE,
  ],
  'Deferred reads': [
    { headline: /101 steps/ },
    { answer: 'After the update, all together' },
    { headline: /OpenTofu replaces 6 resources/ },
    { selected: 'aws_cloudwatch_log_group.this' },
    { headline: /Pulumi keeps/ },
    { list: /Absent 6.*Pulumi \(HCL\) ran 5 steps/s },
    EXERCISE,
  ],
  'Refactoring without loss': [EXERCISE, EXERCISE],
  'Incident: the name collision': [
    {},
    { selected: 'aws_vpc_security_group_ingress_rule.proxy' },
    { list: /3 objects missing.*InvalidGroup\.Duplicate/s },
    { headline: /both engines the apply failed/ },
    { answer: 'No', headline: /has the old one’s name/ },
    { headline: /would fail/ },
    EXERCISE,
  ],
  'Incident: the VPC change': [
    { list: /72 replacements/ },
    { selected: 'aws_lb_listener_rule.this' },
    { selected: 'aws_lb_target_group.this' },
    { list: /29 objects missing.*ResourceInUse.*146 steps .* succeeded/s },
    { selected: 'aws_lb_listener_rule.this', answer: 'No' },
    { line: '10.64.0.0/16' },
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
  // What a question asks about is in view before it is answered.
  if (step.selected) await expect(inspector(page)).toContainText(step.selected);
  if (step.exercise) {
    await expect(guide).toContainText('Not yet.');
    for (const name of ['Hint', 'Show a solution']) await guide.getByRole('button', { name }).click();
    await expect(guide).toContainText('Solved.');
  }
  if (step.answer) {
    await guide.getByRole('button', { name: step.answer, exact: true }).click();
    await expect(guide).toContainText('Right.');
  }
  await expect(guide).toHaveAttribute('aria-busy', 'false');
  if (step.headline) await expect(headline(page)).toContainText(step.headline);
  if (step.list) await expect(lists(page)).toContainText(step.list);
  if (step.orders) await expectOrders(page, ...step.orders);
  if (step.line) await expect(editor(page).locator('.cm-line', { hasText: step.line })).toBeVisible();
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
  await expect(guide).toContainText('The answer is “After the record is updated”');
  await expectAccessible(page);

  await pickFiles(page, fixture('runs/same-value-cbd/plan.json'));
  await expect(headline(page)).toContainText('lab_thing.b');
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

test('an exercise is solved by typing, keeps the attempt, and leads to the playground', async ({ page }) => {
  await page.goto('./#lesson=same-value&step=10');
  const guide = guideOn(page);
  await expect(guide).toContainText('OpenTofu would lose the data in aws_ebs_volume.data');
  // Hiding the engine that loses the data solves nothing.
  await page.getByRole('radio', { name: 'Pulumi', exact: true }).check();
  await expect(headline(page)).not.toContainText('OpenTofu');
  await expect(guide).toContainText('Not yet.');
  await replaceLine(page, 'aws_instance.web.availability_zone', 'availability_zone = "eu-west-1a"');
  await expect(guide).toContainText('Solved.');

  await guide.getByRole('button', { name: 'Back' }).click();
  await expect(lists(page)).toContainText('in the preview');
  await page.goBack();
  await expect(guide).toContainText('Solved.');
  await guide.getByRole('button', { name: 'Open in the playground' }).click();
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByText('Nothing is edited')).toBeVisible();
});

test("a teacher's export starts on slide 1 with the real plan, and an answer waits for its question", async ({
  page,
}) => {
  const write = async (fields: Record<string, string>, bringsSettings = false): Promise<void> => {
    await (await openTab(page, 'Notes')).getByRole('button', { name: 'Add a note' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByText('For teaching').click();
    for (const [name, text] of Object.entries(fields)) await dialog.locator(`[name=${name}]`).fill(text);
    if (bringsSettings) {
      await dialog.locator('[name=settings]').selectOption('present');
      await dialog.locator('[name=moment]').selectOption({ index: 3 });
    }
    await page.getByRole('button', { name: 'Save note' }).click();
  };
  const slide = page.getByRole('region', { name: 'Note', exact: true });
  const playhead = page.getByRole('slider').first();
  const expectRealPlan = (): Promise<void> => expectOrders(page, '-b +a +b -a', '+a -a');

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openFixture(page, 'runs/same-value-cbd');
  await write({ text: 'Look at `a`.', hcl: 'knob = "2"' });
  await selectResource(page, 'lab_thing.a');
  await inspector(page).getByRole('checkbox', { name: 'create_before_destroy' }).click();
  await expectOrders(page, '-b -a +a +b', '-b -a +a +b');
  await write({ text: 'Take it away.', prompt: 'Is `b` kept?', choices: 'Yes\n* No' }, true);
  await write({ text: 'They agree.' });
  await lists(page).getByRole('button', { name: 'Step through' }).click();
  await expectRealPlan();
  await page.keyboard.press(']');
  await slide.getByRole('button', { name: 'No', exact: true }).click();
  await expect(playhead).not.toHaveValue('0');

  await page.goto(pathToFileURL(await exportHtml(page)).href);
  await expect(slide).toContainText('Note 1 of 3');
  await expect(slide.locator('.note-text code')).toHaveText('a');
  await expectRealPlan();
  await page.keyboard.press(']');
  await expect(slide).toContainText(/Is b kept\?.*knob = "2"/s);
  await expect(inspector(page)).toContainText('lab_thing.a');
  await expectRealPlan();
  await expect(playhead).toHaveValue('0');
  await slide.getByRole('button', { name: 'No', exact: true }).click();
  await expectOrders(page, '-b -a +a +b', '-b -a +a +b');
  await expect(playhead).not.toHaveValue('0');
});
