import { availableParallelism } from 'node:os';
import { defineConfig, type LaunchOptions } from '@playwright/test';
import which from 'which';

const port = Number(process.env.PLANWALK_PORT ?? 4173);
const site = process.env.PLANWALK_SITE ?? 'dist/site';

const WHOLE_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const HEADLESS_SHELL = 'chromium-headless-shell';

/** Launches the first of these that is on PATH, or else the browser that Playwright installed. */
function launching(...programs: string[]): LaunchOptions {
  const onPath = programs.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return {
    executablePath: process.env.PLANWALK_CHROMIUM || onPath || undefined,
    args: ['--disable-gpu', '--disable-quic'],
  };
}

/** The tests run against the production build, so build it first. */
export default defineConfig({
  testDir: 'e2e',
  testIgnore: 'other-browsers/**',
  outputDir: `test-results/${port}`,
  fullyParallel: true,
  workers: Math.min(availableParallelism(), 4),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://localhost:${port}/`,
    viewport: { width: 1440, height: 900 },
    // The benchmark and the pictures take these too, and should see the browser that a reader has.
    launchOptions: launching(...WHOLE_BROWSERS, HEADLESS_SHELL),
  },
  // A whole browser builds a window for each test, which costs about as much as the test.
  projects: [{ use: { launchOptions: launching(HEADLESS_SHELL, ...WHOLE_BROWSERS) } }],
  webServer: {
    command: `npx vite preview --outDir "${site}" --port ${port} --strictPort`,
    port,
  },
});
