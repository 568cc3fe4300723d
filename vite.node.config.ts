import { resolve } from 'node:path';
import { defineConfig, type UserConfig } from 'vite';

// tree-sitter's loader holds a direct `eval` that the HCL grammar never reaches.
const checks = { eval: false };

const alias = {
  './hcl-wasm': resolve(import.meta.dirname, 'src/core/input/sources/embedded-wasm.ts'),
  // Its build for Node is CommonJS, all of which would be bundled and run at every start.
  yaml: resolve(import.meta.dirname, 'node_modules/yaml/browser/index.js'),
};

const COMMAND: UserConfig = {
  resolve: { alias },
  ssr: { noExternal: true },
  build: { ssr: 'src/cli/planwalk.ts', outDir: 'dist/cli', target: 'node20', rolldownOptions: { checks } },
};

const LIBRARY: UserConfig = {
  build: {
    lib: { entry: 'src/core/index.ts', formats: ['es'], fileName: 'index' },
    outDir: 'dist/library',
    target: 'es2023',
    minify: false,
    // tree-sitter imports these only when it finds itself in Node.
    rolldownOptions: { checks, external: ['module', 'fs/promises'] },
  },
};

/** Both bundle all that they use, so the package has no dependencies. */
export default defineConfig(({ mode }) => ({
  ...(mode === 'library' ? LIBRARY : COMMAND),
  publicDir: false,
  logLevel: 'warn',
}));
