/** One visit to the page, timed from inside it. */
import type { Locator, Page } from '@playwright/test';

export interface Visit {
  load: number;
  longestTask: number;
  playback: number;
  scrubbing: number;
  flip: number;
  experiment: number;
}

/** A reader takes at least this long to find their file, and the page warms up meanwhile. */
const CHOOSING_MS = 1500;
const SAMPLE_MS = 2500;
const DRAWN = 'performance.getEntriesByName("planwalk:drawn")';

const PROBES = `
  for (const type of ['change', 'click']) addEventListener(type, (event) => { window.actedAt = event.timeStamp; }, true);
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: 'longtask' });
  window.countFrames = (duration, onFrame) => new Promise((done) => {
    let frames = 0, first;
    requestAnimationFrame(function tick(now) {
      first ??= now;
      if (now - first >= duration) return done((1000 * frames) / (now - first));
      frames++;
      onFrame?.((now - first) / duration);
      requestAnimationFrame(tick);
    });
  });
`;

/** Moves the playhead on every frame, as a drag across the whole run would. */
const SCRUB = `countFrames(${SAMPLE_MS}, (part) => {
  const slider = document.querySelector('input[aria-label="Playhead"]');
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, part * slider.max);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
})`;

export async function visit(page: Page, address: string, plan: string): Promise<Visit> {
  await page.addInitScript(PROBES);
  await page.goto(address);
  await page.waitForTimeout(CHOOSING_MS);
  const load = await timeRedraw(page, () => page.getByTestId('file-picker').setInputFiles(plan));
  await page.getByRole('region', { name: 'Headline' }).waitFor();
  // What the page does once the panes are drawn, such as keeping the work, is part of loading too.
  await page.waitForTimeout(3 * CHOOSING_MS);
  const longestTask = await page.evaluate<number>(
    'Math.max(0, ...longTasks.filter((task) => task.startTime + task.duration > actedAt).map((task) => task.duration))',
  );

  const button = (name: string): Locator => page.getByRole('button', { name, exact: true });
  await button('Play').click();
  const playback = await page.evaluate<number>(`countFrames(${SAMPLE_MS})`);
  await button('Pause').click();
  const scrubbing = await page.evaluate<number>(SCRUB);

  const lists = page.getByRole('complementary', { name: 'Lists' });
  await lists.getByRole('tab', { name: 'Guesses' }).click();
  const flip = await timeRedraw(page, () =>
    lists
      .getByRole('radio', { name: /^(Yes|No)$/, checked: false })
      .first()
      .check(),
  );
  await page.getByRole('searchbox', { name: 'Search' }).fill('01"].aws_lb.public');
  await lists.getByRole('treeitem', { name: 'aws_lb.public' }).first().click();
  const createFirst = page
    .getByRole('complementary', { name: 'Inspector' })
    .getByRole('checkbox', { name: 'create_before_destroy' });
  await createFirst.waitFor();
  await page.waitForTimeout(CHOOSING_MS);
  const experiment = await timeRedraw(page, () => createFirst.click());
  return { load, longestTask, playback, scrubbing, flip, experiment };
}

/** Milliseconds from the reader's action until the page marks both panes as drawn. */
async function timeRedraw(page: Page, act: () => Promise<void>): Promise<number> {
  const before = await page.evaluate<number>(`${DRAWN}.length`);
  await act();
  await page.waitForFunction(`${DRAWN}.length > ${before}`, null, { polling: 200, timeout: 120_000 });
  return page.evaluate<number>(`${DRAWN}[${before}].startTime - actedAt`);
}
