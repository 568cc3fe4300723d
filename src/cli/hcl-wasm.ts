import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { HclWasm } from '../core/api';

/** For code that runs from a checkout. The built command has `embedded-wasm.ts` in this module's place. */
export const hclWasm: HclWasm = async () => {
  const { resolve } = createRequire(import.meta.url);
  return {
    runtime: await readFile(resolve('web-tree-sitter/web-tree-sitter.wasm')),
    grammar: await readFile(resolve('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm')),
  };
};
