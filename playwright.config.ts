import { defineConfig } from '@playwright/test';
import which from 'which';

const port = Number(process.env.PLANWALK_PORT ?? 4173);
const site = process.env.PLANWALK_SITE ?? 'dist/site';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = BROWSER_NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** The tests run against the production build, so build it first. */
export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${port}`,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  // A shared machine can stall a browser. A test that needs its second try is still reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  use: {
    baseURL: `http://localhost:${port}/`,
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      // Left undefined, Playwright uses the browser that it installed.
      executablePath: process.env.PLANWALK_CHROMIUM || onPath || undefined,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
  webServer: {
    command: `npx vite preview --outDir "${site}" --port ${port} --strictPort`,
    port,
  },
});
