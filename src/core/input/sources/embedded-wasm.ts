import { fromBase64 } from '@exodus/bytes/base64.js';
import type { HclWasm } from '../reader';

/** The build turns each file into a lazy chunk, so the package needs no file system to find them. */
export const hclWasm: HclWasm = async () => {
  const [runtime, grammar] = await Promise.all([
    import('web-tree-sitter/web-tree-sitter.wasm?url&inline'),
    import('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm?url&inline'),
  ]);
  const bytesOf = (dataUrl: string): Uint8Array => fromBase64(dataUrl.slice(dataUrl.indexOf(',') + 1));
  return { runtime: bytesOf(runtime.default), grammar: bytesOf(grammar.default) };
};
