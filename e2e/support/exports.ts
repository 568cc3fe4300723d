import { expect, test, type Locator, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { openTab } from './page';

export const SITE = resolve(process.env.PLANWALK_SITE ?? 'dist/site');
export const COLLISION = 'aws/failed-apply-name-collision';
export const COLLISION_FILES = ['plan.json', 'tfplan', 'apply.jsonl', 'pulumi-up.jsonl'];

export async function addNote(page: Page, text: string): Promise<void> {
  await (await openTab(page, 'Notes')).getByRole('button', { name: 'Add a note' }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Note', exact: true }).fill(text);
  await page.getByRole('button', { name: 'Save note' }).click();
}

export async function openExportDialog(page: Page, format: string): Promise<Locator> {
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Export' });
  await dialog.getByRole('radio', { name: format }).check();
  return dialog;
}

let exportCount = 0;

/** Exports through the dialog, and returns the path of the saved file. */
export async function exportFile(page: Page, format: string, button: string, dropValues = false): Promise<string> {
  const dialog = await openExportDialog(page, format);
  if (dropValues) await dialog.getByRole('checkbox', { name: 'Drop all values' }).check();
  const started = page.waitForEvent('download');
  await dialog.getByRole('button', { name: button }).click();
  const download = await started;
  const path = test.info().outputPath(`${++exportCount}-${download.suggestedFilename()}`);
  await download.saveAs(path);
  await expect(dialog).toContainText('Saved as');
  await dialog.getByRole('button', { name: 'Done' }).click();
  return path;
}

export function exportHtml(page: Page, dropValues = false): Promise<string> {
  return exportFile(page, 'Interactive page', 'Save HTML', dropValues);
}

/** The JSON inside an export, or inside its data element alone. */
export function decodeData(html: string): string {
  const elements = [...html.matchAll(/id="planwalk-data" data-format="\d+">([\w+/=]+)</g)];
  expect(elements).toHaveLength(1);
  return gunzipSync(Buffer.from(elements[0]?.[1] ?? '', 'base64')).toString();
}

export function decodeExport(path: string): string {
  return decodeData(readFileSync(path, 'utf8'));
}

/** A server of the test's own, on a free loopback port. */
export async function serve(listener: RequestListener): Promise<{ origin: string; close(): void }> {
  const server = createServer(listener);
  await new Promise<void>((started) => server.listen(0, '127.0.0.1', started));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
