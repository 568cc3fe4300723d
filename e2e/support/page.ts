import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';
import { fileURLToPath } from 'node:url';

/** The path of a recording, such as `fixture('runs/same-value-cbd/plan.json')`. */
export function fixture(path: string): string {
  return fileURLToPath(new URL(`../../fixtures/${path}`, import.meta.url));
}

/** Opens the page and loads files of one recorded case through the picker. */
export async function openFixture(page: Page, folder: string, files = ['plan.json']): Promise<void> {
  await page.goto('./');
  await pickFiles(
    page,
    files.map((file) => fixture(`${folder}/${file}`)),
  );
  await expect(headline(page)).toBeVisible();
}

/** Holds back one kind of question to the worker, from `window.hold()` until `window.letGo()`. */
export async function canHoldQueries(page: Page, query: string): Promise<void> {
  await page.addInitScript((name) => {
    const { postMessage } = Worker.prototype;
    let gate = Promise.resolve();
    // Each is held after the first, so that long work has a progress to show.
    let seen = 0;
    Object.assign(window, { hold: () => void (gate = new Promise((letGo) => Object.assign(window, { letGo }))) });
    Worker.prototype.postMessage = function (message) {
      const waits = message.argumentList?.[0]?.value === name && seen++ > 0;
      void (waits ? gate : Promise.resolve()).then(() => postMessage.call(this, message));
    };
  }, query);
}

export async function pickFiles(page: Page, files: Parameters<Locator['setInputFiles']>[0]): Promise<void> {
  await page.getByTestId('file-picker').setInputFiles(files);
}

export function headline(page: Page): Locator {
  return page.getByRole('region', { name: 'Headline' });
}

/** The sentence alone: the line under it arrives a moment later. */
export function headlineSentence(page: Page): Locator {
  return headline(page).getByRole('paragraph').first();
}

export function lists(page: Page): Locator {
  return page.getByRole('complementary', { name: 'Lists' });
}

export function inspector(page: Page): Locator {
  return page.getByRole('complementary', { name: 'Inspector' });
}

/** Opens one of the lists, and returns its panel. */
export async function openTab(page: Page, name: string): Promise<Locator> {
  await lists(page).getByRole('tab', { name }).click();
  return lists(page).getByRole('tabpanel');
}

/** Opens the account behind a pane's ending. */
export async function openFailure(page: Page, side: 'opentofu' | 'pulumi'): Promise<Locator> {
  await page
    .getByRole('button')
    .filter({ has: page.getByTestId(`ending-${side}`), hasText: /fail|cannot start|succeeded/ })
    .click();
  return page.getByRole('region', { name: 'Failure on' });
}

export async function addFilter(page: Page, field: string, value: string): Promise<void> {
  const toggle = lists(page).getByRole('button', { name: 'Filter', exact: true });
  if ((await toggle.getAttribute('aria-pressed')) === 'false') await toggle.click();
  await lists(page).getByRole('button', { name: field, exact: true }).click();
  await page.getByRole('menuitem', { name: value, exact: true }).click();
}

/** Selects a resource through the search box. */
export async function selectResource(page: Page, address: string): Promise<void> {
  await page.getByRole('searchbox', { name: 'Search' }).fill(address);
  await lists(page).getByRole('treeitem', { name: address }).first().click();
  await page.getByRole('searchbox', { name: 'Search' }).clear();
  await expect(inspector(page)).toContainText(address);
}

/** Keeps each text that the element takes from now on. Polling could miss one that shows only for a while. */
export async function recordTexts(element: Locator): Promise<() => Promise<string[]>> {
  const texts = await element.evaluateHandle((node) => {
    const seen: string[] = [];
    const changes = { characterData: true, childList: true, subtree: true };
    new MutationObserver(() => seen.push(node.textContent ?? '')).observe(node, changes);
    return seen;
  });
  return () => texts.jsonValue();
}

/** Runs axe on what is showing, in both themes. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // The page has no frames, so axe needs no second page to merge their results in, nor a selector for each pass.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await axe.analyze();
    const problems = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme}: ${id}: ${node.html}`));
    expect(problems).toEqual([]);
  }
}

/** What a pane plays, such as `-b +a +b -a`. */
export function order(page: Page, side: 'opentofu' | 'pulumi'): Locator {
  return page.getByTestId(`order-${side}`);
}

/** The addresses that a pane highlights as having a different action. */
export function highlighted(page: Page, side: 'opentofu' | 'pulumi'): Locator {
  return page.getByTestId(`highlighted-${side}`);
}

export async function expectOrders(page: Page, opentofu: string, pulumi: string): Promise<void> {
  await expect(order(page, 'opentofu')).toHaveText(opentofu);
  await expect(order(page, 'pulumi')).toHaveText(pulumi);
}

/** Opens an example of the start page, by its title. */
export async function openExample(page: Page, title: string): Promise<void> {
  await page.goto('./');
  await page.getByRole('region', { name: 'Examples' }).getByRole('button', { name: title }).click();
  await expect(headline(page)).toBeVisible();
}
