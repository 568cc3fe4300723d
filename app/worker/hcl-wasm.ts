import grammarUrl from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm?url';
import runtimeUrl from 'web-tree-sitter/web-tree-sitter.wasm?url';

export async function hclWasm(): Promise<{ runtime: Uint8Array; grammar: Uint8Array }> {
  const [runtime, grammar] = await Promise.all([fetchBytes(runtimeUrl), fetchBytes(grammarUrl)]);
  return { runtime, grammar };
}

async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  return new Uint8Array(await response.arrayBuffer());
}
