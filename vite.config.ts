import react from '@vitejs/plugin-react';
import { defineConfig, mergeConfig, type UserConfig } from 'vite';
import { offlineBuild } from './scripts/site/offline.ts';
import { sitePolicy, withPolicy } from './scripts/site/policy.ts';

// tree-sitter's loader has an `eval` that the HCL grammar never reaches, and that the policy would block.
const QUIET = { checks: { eval: false, pluginTimings: false } };

const SHARED: UserConfig = {
  // Relative paths let the site live under any sub-path.
  base: './',
  plugins: [react()],
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 2000, rolldownOptions: QUIET },
  worker: { rolldownOptions: QUIET },
};

const SITE: UserConfig = {
  plugins: [{ name: 'planwalk:policy', apply: 'build', transformIndexHtml: (html) => withPolicy(html, sitePolicy()) }],
  worker: { format: 'es' },
  build: { assetsInlineLimit: 0 },
};

export default defineConfig(({ mode }) =>
  mergeConfig(SHARED, mode === 'offline' ? offlineBuild(import.meta.dirname) : SITE),
);
