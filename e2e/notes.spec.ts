import { expect, test } from '@playwright/test';
import { addNote, COLLISION, COLLISION_FILES, decodeData } from './support/exports';
import {
  expectAccessible,
  fixture,
  inspector,
  lists,
  openFixture,
  openTab,
  pickFiles,
  recordTexts,
  selectResource,
  headline,
} from './support/page';

const SECRET = 'fake-token-for-tests';
const KEPT = /Kept in this browser(, without the values|\. Without the plan)/;

const card = (page) => page.getByRole('region', { name: 'Note', exact: true });

/** All that the page has stored, with the redacted copies decoded. */
async function stored(page) {
  const texts = await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('planwalk'));
    const records = await done(database.transaction('kept').objectStore('kept').getAll());
    database.close();
    return records.flat().map((each) => (each.bytes ? new TextDecoder().decode(each.bytes) : JSON.stringify(each)));
  });
  return texts.map((text) => (text.startsWith('<script') ? decodeData(text) : text)).join('');
}

test('work survives a reload in redacted form, and can be cleared', async ({ page }) => {
  await openFixture(page, COLLISION, COLLISION_FILES);
  const notes = await openTab(page, 'Notes');
  await expect(notes).toContainText('Nothing is stored');
  expect(await stored(page)).toBe('');

  await addNote(page, `Rotate ${SECRET} today`);
  await expect(notes).toContainText(KEPT);
  expect(await stored(page)).toContain('aws_security_group');
  expect(await stored(page)).not.toContain(SECRET);

  await page.reload();
  await expect(lists(page)).toContainText('Rotate (sensitive) today');
  await notes.getByRole('button', { name: 'Clear from this browser' }).click();
  await expect(notes).toContainText('Nothing is stored');
  expect(await stored(page)).toBe('');
  await page.reload();
  await expect(page.getByText('Drop a plan')).toBeVisible();
});

test('two tabs lose nothing of each other’s, and neither do Escape, Delete and clearing', async ({ page, context }) => {
  await openFixture(page, COLLISION);
  await addNote(page, 'From the first tab.');
  const notes = await openTab(page, 'Notes');
  await expect(notes).toContainText(KEPT);

  const second = await context.newPage();
  await openFixture(second, COLLISION);
  await second.getByRole('button', { name: 'Open them' }).click();
  await expect(lists(second)).toContainText('From the first tab.');
  await expect(lists(second).getByRole('checkbox', { name: 'Keep the original files' })).toBeVisible();
  await addNote(second, 'From the second tab.');
  await expect.poll(() => stored(second)).toContain('From the second tab.');
  await second.close();
  await page.keyboard.press('End');
  await expect(notes).toContainText('From the second tab.');

  const undo = () => page.getByRole('button', { name: 'Undo' }).click();
  await notes.getByRole('button', { name: 'Edit note 1' }).click();
  await page.getByRole('textbox', { name: 'Note', exact: true }).fill('Half a thought');
  await page.keyboard.press('Escape');
  await undo();
  await expect(page.getByRole('textbox', { name: 'Note', exact: true })).toHaveValue('Half a thought');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(notes.getByRole('listitem')).toHaveCount(1);
  await undo();
  await expect.poll(() => stored(page)).toContain('Half a thought');

  await page.goto('about:blank');
  await page.goto('./');
  await page.getByRole('button', { name: 'Clear everything' }).click();
  await expect.poll(() => stored(page)).toBe('');
  await undo();
  await page
    .getByRole('region', { name: 'Kept in this browser' })
    .getByRole('button', { name: 'plan.json', exact: true })
    .click();
  await expect(lists(page)).toContainText('From the second tab.');
});

test('the original files are kept only while the reader asks for it', async ({ page }) => {
  await openFixture(page, COLLISION);
  const notes = await openTab(page, 'Notes');
  await notes.getByRole('checkbox', { name: 'Keep the original files' }).check();
  await expect(notes).toContainText('Kept in this browser with the original files');
  expect(await stored(page)).toContain(SECRET);

  await page.reload();
  await (await openTab(page, 'Notes')).getByRole('checkbox', { name: 'Keep the original files' }).uncheck();
  await expect(notes).toContainText(KEPT);
  expect(await stored(page)).not.toContain(SECRET);
});

test('work survives the drop of another plan', async ({ page, context }) => {
  await openFixture(page, COLLISION);
  await addNote(page, 'Do not lose me.');
  await pickFiles(page, fixture('runs/same-value-cbd/plan.json'));
  await expect(headline(page)).toContainText('lab_thing');
  await expect(await openTab(page, 'Notes')).not.toContainText('Do not lose me.');
  await page.getByRole('button', { name: 'Go back to them' }).click();
  await expect(lists(page)).toContainText('Do not lose me.');

  // The original files, given again, take over the notes of their redacted copy.
  await pickFiles(
    page,
    ['plan.json', 'apply.jsonl'].map((file) => fixture(`${COLLISION}/${file}`)),
  );
  await expect(lists(page).getByRole('checkbox', { name: 'Keep the original files' })).toBeVisible();
  await expect(lists(page)).toContainText('Do not lose me.');

  const start = await context.newPage();
  await start.goto('./');
  await expect(start.getByRole('region', { name: 'Kept in this browser' })).toContainText('1 note');
  await expectAccessible(start);
  await start.getByRole('button', { name: 'Clear everything' }).click();
  await expect(start.getByRole('region', { name: 'Kept in this browser' })).toBeHidden();
});

test('notes appear as playback passes them, and step like slides', async ({ page }) => {
  await openFixture(page, 'runs/same-value-cbd');
  for (const [address, text] of [
    ['lab_thing.b', 'b goes first.'],
    ['lab_thing.a', 'a goes last.'],
  ]) {
    await selectResource(page, address);
    await inspector(page).getByRole('button', { name: 'Add a note' }).click();
    await page.keyboard.type(text);
    const moments = page.getByRole('combobox', { name: 'Pin to a moment' });
    const label = await moments.getByRole('option', { name: `OpenTofu starts destroying ${address}` }).innerText();
    await moments.selectOption({ label });
    if (address === 'lab_thing.a') await expectAccessible(page);
    await page.getByRole('button', { name: 'Save note' }).click();
  }
  await expect(card(page)).toBeHidden();
  const passed = await recordTexts(page.locator('.note-band'));
  await page.keyboard.press('k');
  await expect(card(page)).toContainText('a goes last.');
  expect((await passed()).join()).toMatch(/b goes first\..*a goes last\./);

  await card(page).getByRole('button', { name: 'Previous note' }).click();
  await expect(card(page)).toContainText('Note 1 of 2');
  await expect(inspector(page).getByRole('heading').first()).toContainText('lab_thing.b');
  await page.keyboard.press(']');
  await expect(card(page)).toContainText('a goes last.');
  await openTab(page, 'Notes');
  await expectAccessible(page);
  await card(page).getByRole('button', { name: 'Close the note' }).click();
  await expect(card(page)).toBeHidden();
});

test('a slide asks its question before its settings take effect', async ({ page }) => {
  await page.goto('./');
  await pickFiles(page, fixture('saved/format-1.html'));
  await lists(page).getByRole('button', { name: 'Now without the log.' }).click();
  await expect(card(page)).toContainText('Does it end?');
  const pane = page.locator('.pane-title').first();
  await expect(pane).toContainText('recorded');
  await card(page).getByRole('button', { name: 'Yes' }).click();
  await expect(card(page)).toContainText('Right.');
  await expect(pane).toContainText('predicted');
  await card(page).getByRole('button', { name: 'Close the note' }).click();
  await expect(pane).toContainText('recorded');
});
