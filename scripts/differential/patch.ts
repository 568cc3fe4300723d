/** Writes a fix's HCL into the sources of the modules that it names, as the playground does. */
import { hclWasm } from '../../src/core/input/sources/embedded-wasm';
import { loadHclParser } from '../../src/core/input/sources/parser';
import { withFix } from '../../src/core/input/sources/patch';
import type { Files } from './configuration';

const parse = await loadHclParser(hclWasm);

export function filesWithFix(files: Files, hcl: string): Files {
  const patched = { ...files };
  for (const snippet of hcl.split('\n\n')) {
    const [, module = ''] = /^# in (.*)\n/.exec(snippet) ?? [];
    const path = `${module.replace(/module\.(\w+)\.?/g, '$1/')}main.tf`;
    const text = withFix(patched[path] ?? '', snippet, parse);
    if (text === null) throw new Error(`This fix cannot be written into ${path}:\n${snippet}`);
    patched[path] = text;
  }
  return patched;
}
