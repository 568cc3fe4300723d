import { defineConfig } from '@playwright/test';
import config from '../../playwright.config';

/** Playwright only runs these tests and serves the site. WebDriver drives the system's own WebKit and Firefox. */
export default defineConfig({
  ...config,
  testDir: '.',
  testIgnore: [],
  outputDir: `../../${config.outputDir}`,
  webServer: { ...config.webServer, cwd: '../..' },
});
