import { expect, test, type Page } from '@playwright/test';
import { inspector, openFixture, selectResource, headline } from './support/page';

/** Counts the frames that the page asks for, and keeps where each pane last wrote a label. */
test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    const nextFrame = requestAnimationFrame.bind(window);
    let asked = 0;
    window.requestAnimationFrame = (callback) => {
      asked++;
      return nextFrame(callback);
    };
    window.framesAskedDuring = async (frames) => {
      const before = asked;
      for (let frame = 0; frame < frames; frame++) await new Promise(nextFrame);
      return asked - before;
    };

    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (text, x, y) {
      const matrix = this.getTransform();
      const place = matrix.transformPoint({ x, y });
      this.canvas.labels = { ...this.canvas.labels, [text]: { x: place.x, y: place.y, zoom: matrix.a } };
      fillText.call(this, text, x, y);
    };
  });
});

const framesAsked = (page: Page): Promise<number> => page.evaluate(() => window.framesAskedDuring(30));

async function expectStill(page: Page): Promise<void> {
  await expect.poll(() => framesAsked(page)).toBe(0);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
}

/** Where a label stands on the page. */
async function labelOf(page: Page, text: string): Promise<{ x: number; y: number; zoom: number }> {
  const overlay = page.getByTestId('graph-opentofu').locator('.graph-overlay');
  const read = () => overlay.evaluate((canvas, wanted) => canvas.labels?.[wanted], text);
  await expect.poll(read).toBeDefined();
  await expectStill(page);
  const [{ x, y, zoom }, box] = [await read(), await overlay.boundingBox()];
  return { x: box.x + x, y: box.y + y, zoom };
}

test('a paused page asks for no frames, whatever was done before', async ({ page }) => {
  await openFixture(page, 'aws/vpc-cidr-change', ['plan.json.gz']);
  const { x, y } = await labelOf(page, 'vpc');

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  expect(await framesAsked(page)).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expectStill(page);

  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 40, { steps: 3 });
  await page.mouse.up();
  await expectStill(page);

  await selectResource(page, 'aws_lb.public');
  await inspector(page).getByRole('checkbox', { name: 'create_before_destroy' }).click();
  await expect(page.getByRole('region', { name: 'Experiment' })).toBeVisible();
  await expectStill(page);
});

test('resting on a node or an edge names it, and the wheel zooms', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  const input = page.getByTestId('graph-opentofu').locator('.graph-input');
  // This line comes last, and can move the panes down.
  await expect(headline(page)).toContainText('Cause:');
  const [node, name] = [await labelOf(page, 'lab_thing.b'), await labelOf(page, 'token → parent')];
  await page.mouse.move(node.x, node.y);
  await expect(input).toHaveAttribute('title', /^lab_thing\.b, different/);
  // An edge's name stands just right of it.
  await page.mouse.move(name.x - 6 * name.zoom, name.y - 6 * name.zoom);
  await expect(input).toHaveAttribute('title', /^lab_thing\.b depends on lab_thing\.a/);

  await page.mouse.wheel(0, 200);
  await expect.poll(async () => (await labelOf(page, 'lab_thing.b')).zoom).toBeLessThan(node.zoom);
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('the first tap selects', async ({ page }) => {
    await openFixture(page, 'runs/same-value-cbd');
    const { x, y } = await labelOf(page, 'lab_thing.b');
    await page.touchscreen.tap(x + 10, y);
    await expect(inspector(page)).toContainText('lab_thing.b');
  });
});

test('a large plan’s headline and graphs come before its lists, and do not move when those arrive', async ({
  page,
}) => {
  // Holds back the answers that follow the first picture, until they are let go.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const gate = new Promise((open) => (window.letGo = open));
    Worker.prototype.postMessage = function (message, ...rest) {
      const [name, request] = message.argumentList.map(({ value }) => value);
      const waits = name === 'listCounts' || name === 'headlineGuess' || (name === 'picture' && !request.draft);
      void (waits ? gate : Promise.resolve()).then(() => postMessage.call(this, message, ...rest));
    };
  });
  await openFixture(page, 'aws/large', ['plan.json.gz']);
  const places = async () => [await labelOf(page, 'vpc'), await labelOf(page, 'lb.public')];
  const before = await places();
  await expect(headline(page)).toContainText('fail halfway');
  await page.getByRole('button', { name: 'Legend' }).click();
  const legend = page.getByRole('list', { name: 'Legend' });
  await expect(legend).not.toContainText('different order');

  await page.evaluate(() => window.letGo());
  await expect(legend).toContainText('different order');
  await expect(page.getByRole('tab', { name: 'Guesses' })).toContainText(/\d/);
  expect(await places()).toEqual(before);
});
