import { expect, test } from '@playwright/test';
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  addNote,
  COLLISION,
  COLLISION_FILES,
  decodeExport,
  exportFile,
  exportHtml,
  serve,
  SITE,
} from './support/exports';
import { fixture, inspector, lists, openFixture, openTab, pickFiles, selectResource, headline } from './support/page';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm' };

/** The URLs that a page and its workers ask any network or disk for. */
function watchRequests(page) {
  const urls = [];
  page.context().on('request', (request) => /^(blob|data):/.test(request.url()) || urls.push(request.url()));
  return urls;
}

/** Asks the test's own server for something in each of the usual ways. */
async function tryToReach(page, origin) {
  const attempt = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'blocked',
    );
  const results = [await page.evaluate(attempt, `${origin}/page`)];
  for (const worker of page.workers()) results.push(await worker.evaluate(attempt, `${origin}/worker`));
  await page.evaluate(async (url) => {
    const load = (tag, properties) =>
      new Promise((settle) =>
        document.head.append(
          Object.assign(document.createElement(tag), properties, { onload: settle, onerror: settle }),
        ),
      );
    await Promise.all([
      load('img', { src: url }),
      load('script', { src: url }),
      load('link', { rel: 'stylesheet', href: url }),
    ]);
  }, `${origin}/element`);
  return results;
}

test('the site works under a sub-path, and asks for nothing outside it', async ({ page }) => {
  const site = await serve(({ url = '' }, response) => {
    const path = join(SITE, url.replace('/team/tools/', '') || 'index.html');
    if (!url.startsWith('/team/tools/') || !existsSync(path)) return void response.writeHead(404).end();
    response
      .writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' })
      .end(readFileSync(path));
  });
  const base = `${site.origin}/team/tools/`;
  const urls = watchRequests(page);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(base);
  await page.getByRole('button', { name: 'An apply that stopped halfway' }).click();
  await addNote(page, 'A note.');
  await exportFile(page, 'Graph picture', 'Save PNG');
  await exportHtml(page);
  site.close();

  expect(urls.filter((url) => url.endsWith('.wasm'))).not.toEqual([]);
  expect(urls.filter((url) => !url.startsWith(base))).toEqual([]);
  expect(errors).toEqual([]);
});

test('the policy blocks other origins, for the site, an export and their workers', async ({ page }) => {
  const received = [];
  const other = await serve((request, response) => {
    received.push(request.url);
    response.writeHead(200, { 'content-type': 'text/html' }).end();
  });
  await openFixture(page, COLLISION, COLLISION_FILES);
  const exported = pathToFileURL(await exportHtml(page)).href;
  expect((await tryToReach(page, other.origin)).join()).toMatch(/^blocked(,blocked)+$/);

  const urls = watchRequests(page);
  await page.goto(exported);
  await selectResource(page, 'aws_ssm_parameter');
  expect(urls).toEqual([exported]);
  expect((await tryToReach(page, other.origin)).join()).toMatch(/^blocked(,blocked)+$/);
  expect(received).toEqual([]);

  // The same attempts get through from a page without the policy.
  await page.goto(other.origin);
  await tryToReach(page, other.origin);
  expect(received).toEqual(expect.arrayContaining(['/page', '/element']));
  other.close();
});

test('markup in names, values and notes stays text, in the page and in every export', async ({ page }) => {
  const text = `</script><b id="injected">x</b>"]; a -> b [label="|*y*\`[z](z) $& \u001b[31m`;
  const address = `lab_thing.a[${JSON.stringify(text)}]`;
  const change = {
    actions: ['delete', 'create'],
    before: { name: text },
    after: { name: `${text}!` },
    replace_paths: [['name']],
  };
  const plan = { format_version: '1.2', resource_changes: [{ address, change }] };
  await page.goto('./');
  await pickFiles(page, { name: '<i id="injected">.json', mimeType: '', buffer: Buffer.from(JSON.stringify(plan)) });
  await selectResource(page, 'lab_thing.a');
  await addNote(page, text);
  await lists(page).getByRole('textbox', { name: 'Title' }).fill(text);
  await expect(page.locator('#injected')).toHaveCount(0);

  const markdown = readFileSync(await exportFile(page, 'Postmortem draft', 'Save Markdown'), 'utf8');
  expect(markdown).toContain('injected');
  expect(markdown).not.toContain('\u001b');
  // The author's own title and note are Markdown, and pass through.
  const fromFiles = markdown.split('\n').filter((line) => !/^(# )?<\/script><b id="injected">/.test(line));
  expect(markdown.split('\n').length - fromFiles.length).toBe(2);
  expect(fromFiles.join('\n').replace(/(?<!\\)(`+) .*? \1/g, '')).not.toMatch(/(?<!\\)(<b |<\/script|\[z\])/);
  for (const format of ['Graph picture', 'Timeline picture']) {
    const svg = readFileSync(await exportFile(page, format, 'Save SVG'), 'utf8');
    const strays = await page.evaluate(
      (source) =>
        new DOMParser().parseFromString(source, 'image/svg+xml').querySelectorAll('parsererror, b, i, script').length,
      svg,
    );
    expect(strays).toBe(0);
    expect(svg).toMatch(/thing\.a\[.*script/);
  }

  await page.goto(pathToFileURL(await exportHtml(page)).href);
  await expect(lists(page)).toContainText('</script><b id="injected">x</b>');
  await expect(inspector(page)).toContainText('</script><b id=');
  await expect(page.locator('#injected')).toHaveCount(0);
});

test('a dropped export is read, and never run', async ({ page }) => {
  const data = readFileSync(fixture('saved/format-1.html'), 'utf8');
  const buffer = Buffer.from(
    `<!doctype html><body><p id="injected"></p><script>window.ran = true</script>${data}</body>`,
  );
  await page.goto('./');
  await pickFiles(page, { name: 'report.html', mimeType: 'text/html', buffer });
  await expect(headline(page)).toBeVisible();
  await expect(page.locator('#injected')).toHaveCount(0);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});

test('a secret shows only when revealed, and not in an export made meanwhile', async ({ page }) => {
  await openFixture(page, COLLISION, COLLISION_FILES);
  await selectResource(page, 'aws_ssm_parameter');
  for (const tab of ['Differences', 'Findings', 'Changes', 'Guesses', 'Replay']) {
    await expect(await openTab(page, tab)).not.toBeEmpty();
    expect(await page.content()).not.toContain('fake-');
  }
  await inspector(page)
    .getByRole('button', { name: /^Show \d+ .*values?$/ })
    .click();
  expect(await page.content()).not.toContain('fake-');
  await inspector(page).getByRole('button', { name: 'Reveal sensitive values' }).click();
  await expect(inspector(page)).toContainText('fake-token-for-tests');
  expect(decodeExport(await exportHtml(page))).not.toMatch(/fake-|revealed/);
});
