/** Makes sure that there is a Chromium for the browser tests. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import which from 'which';
import config from '../../playwright.config';

const DEBIAN_PACKAGES = ['chromium-headless-shell', 'fonts-dejavu-core', 'fonts-liberation'];

function succeeds(command: string, ...words: string[]): boolean {
  return spawnSync(command, words, { stdio: 'inherit' }).status === 0;
}

/** On Debian only: Ubuntu's Chromium is a snap, which Playwright cannot drive. */
function installWithApt(): boolean {
  if (!existsSync('/etc/os-release') || !/^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) return false;
  const apt = (...words: string[]): boolean => {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...words];
    return process.getuid?.() === 0
      ? succeeds('env', ...command)
      : succeeds('sudo', '--non-interactive', 'env', ...command);
  };
  return apt('update') && apt('install', '--yes', '--no-install-recommends', ...DEBIAN_PACKAGES);
}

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
} else if (!existsSync(chromium.executablePath()) && !installWithApt() && !installWithPlaywright()) {
  fail(
    'No browser could be installed. Install Chromium or Chrome, and put it on PATH or name it in PLANWALK_CHROMIUM.',
  );
}
