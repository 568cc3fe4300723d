import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { HclWasm } from '../core/input/reader';

/** Set by the build, which copies both files to this folder, given relative to the bundle's chunks. */
declare const BUNDLED_WASM_FOLDER: string | undefined;

function locate(packageName: string, file: string): string | URL {
  if (typeof BUNDLED_WASM_FOLDER === 'string') return new URL(BUNDLED_WASM_FOLDER + file, import.meta.url);
  return createRequire(import.meta.url).resolve(`${packageName}/${file}`);
}

export const hclWasm: HclWasm = async () => ({
  runtime: await readFile(locate('web-tree-sitter', 'web-tree-sitter.wasm')),
  grammar: await readFile(locate('@tree-sitter-grammars/tree-sitter-hcl', 'tree-sitter-hcl.wasm')),
});
