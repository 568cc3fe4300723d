/** Makes the README's pictures from the built site and the recordings in `fixtures/`. */
import { chromium, expect, type Page } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { preview } from 'vite';
import { expectOrders, openFixture, order } from '../../e2e/support/page';
import playwright from '../../playwright.config';
import { animatedGif, smallPng, type Frame } from './images';

const FOLDER = new URL('../../docs/images/', import.meta.url);
/** The same-value case lasts ten seconds, so each of its steps starts on a frame. */
const FRAMES = 40;
const FRAME_MILLISECONDS = 200;
const REST_MILLISECONDS = 2000;
/** Long enough for the captions to follow the playhead. */
const SETTLING_MILLISECONDS = 300;

/** `share` is of the whole apply, from 0 to 1. */
async function photographAt(page: Page, share: number): Promise<Buffer> {
  const playhead = page.getByRole('slider', { name: 'Playhead' });
  await playhead.fill(String(Math.round(share * Number(await playhead.getAttribute('max')))));
  await playhead.blur();
  await page.waitForTimeout(SETTLING_MILLISECONDS);
  return page.screenshot();
}

/** OpenTofu has deleted the two volumes, and has yet to create the new ones. */
async function screenshot(page: Page): Promise<Uint8Array> {
  await page.setViewportSize({ width: 1440, height: 720 });
  await openFixture(page, 'aws/instance-ami-same-zone');
  await expect(order(page, 'opentofu')).not.toBeEmpty();
  return smallPng(await photographAt(page, 0.38));
}

async function sameValueCase(page: Page): Promise<Uint8Array> {
  await page.setViewportSize({ width: 1000, height: 640 });
  await openFixture(page, 'runs/same-value-cbd');
  await expectOrders(page, '-b +a +b -a', '+a -a');
  await page.keyboard.press('b');
  const frames: Frame[] = [];
  for (let index = 0; index <= FRAMES; index++) {
    const milliseconds = index === 0 || index === FRAMES ? REST_MILLISECONDS : FRAME_MILLISECONDS;
    frames.push({ png: await photographAt(page, index / FRAMES), milliseconds });
  }
  return animatedGif(frames);
}

const server = await preview({ build: { outDir: process.env.PLANWALK_SITE }, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(playwright.use?.launchOptions);
try {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, make] of Object.entries({ 'screenshot.png': screenshot, 'founding-case.gif': sameValueCase })) {
    const bytes = await make(await browser.newPage({ baseURL: server.resolvedUrls?.local[0] }));
    writeFileSync(new URL(name, FOLDER), bytes);
    console.log(`docs/images/${name}: ${Math.round(bytes.length / 1000)} kB`);
  }
} finally {
  await browser.close();
  await server.close();
}
