import { defineConfig } from 'vitest/config';

const BUILT_COMMAND = ['src/cli/planwalk.test.ts', 'src/action/action.test.ts'];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    // Importing the core afresh for each file takes longer than most tests do.
    isolate: false,
    // By default one core is kept free, which is half of a small machine.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['{src,app,scripts}/**/*.test.{ts,tsx}'], exclude: BUILT_COMMAND },
      },
      {
        extends: true,
        test: { name: 'command', include: BUILT_COMMAND, globalSetup: 'scripts/package/fresh-build.js' },
      },
    ],
  },
});
