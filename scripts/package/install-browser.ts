/** Makes sure that there is a Chromium for the browser tests. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import which from 'which';
import config from '../../playwright.config';
import { installWithApt, succeeds } from './apt';

const DEBIAN_PACKAGES = ['chromium-headless-shell', 'fonts-dejavu-core', 'fonts-liberation'];

function installWithPlaywright(): boolean {
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  return succeeds(process.execPath, playwright, 'install', 'chromium');
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

const chosen = config.use?.launchOptions?.executablePath;
if (chosen) {
  if (!which.sync(chosen, { nothrow: true })) fail(`PLANWALK_CHROMIUM names ${chosen}, which is not a program.`);
} else if (!existsSync(chromium.executablePath()) && !installWithApt(DEBIAN_PACKAGES) && !installWithPlaywright()) {
  fail(
    'No browser could be installed. Install Chromium or Chrome, and put it on PATH or name it in PLANWALK_CHROMIUM.',
  );
}
