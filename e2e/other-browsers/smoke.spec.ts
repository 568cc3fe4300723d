import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { By, until, type WebDriver, type WebElementPromise } from 'selenium-webdriver';
import { COLLISION, COLLISION_FILES, SITE } from '../support/exports';
import { fixture } from '../support/page';
import { BROWSER_NAMES, withBrowser } from './drivers';

const NOTE = 'The new group kept the old name.';
const PATIENCE = 30_000;

function find(browser: WebDriver, xpath: string): WebElementPromise {
  return browser.wait(until.elementLocated(By.xpath(xpath)), PATIENCE, `Nothing matches ${xpath}`);
}

const press = (browser: WebDriver, text: string) => find(browser, `//button[contains(., "${text}")]`).click();

async function expectText(browser: WebDriver, text: string): Promise<void> {
  await expect
    .poll(() => browser.executeScript('return document.body.textContent'), { timeout: PATIENCE })
    .toContain(text);
}

async function expectGraphs(browser: WebDriver): Promise<void> {
  const marks = 'return performance.getEntriesByName("planwalk:drawn").length';
  await expect.poll(() => browser.executeScript(marks), { timeout: PATIENCE }).toBeGreaterThan(0);
  expect(await browser.findElements(By.css('[role=alert]'))).toEqual([]);
}

async function expectNoteToLast(browser: WebDriver): Promise<void> {
  await press(browser, 'Notes');
  await press(browser, 'Add a note');
  await find(browser, '//dialog//textarea').sendKeys(NOTE);
  await press(browser, 'Save note');
  await expectText(browser, 'Kept in this browser');
  await browser.navigate().refresh();
  await expectText(browser, NOTE);
}

for (const name of BROWSER_NAMES) {
  test(`${name} opens an example on the site and keeps a note, and opens an export from disk`, async ({ baseURL }) => {
    const report = test.info().outputPath('report.html');
    const files = COLLISION_FILES.map((file) => fixture(`${COLLISION}/${file}`));
    execFileSync(process.execPath, [join(SITE, '../cli/planwalk.js'), 'report', ...files, '--out', report]);

    await withBrowser(name, async (browser) => {
      await browser.get(baseURL);
      await press(browser, 'An image bump');
      await expectText(browser, '2 lose data');
      await expectGraphs(browser);
      await expectNoteToLast(browser);

      await browser.get(pathToFileURL(report).href);
      await expectText(browser, 'InvalidGroup.Duplicate');
      await expectGraphs(browser);
      await expectNoteToLast(browser);

      // The offline page unpacks gzip and parses HCL in its worker.
      await browser.get(`${pathToFileURL(join(SITE, 'planwalk.html')).href}#example=instance-ami-same-zone`);
      await expectText(browser, '2 lose data');
      await expectGraphs(browser);
    });
  });
}
