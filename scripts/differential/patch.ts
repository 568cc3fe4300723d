/** Writes a fix's HCL into the sources of the modules that it names, as the playground does. */
import { groupBy } from '../../src/core/base/collections';
import { hclWasm } from '../../src/core/input/sources/embedded-wasm';
import { loadHclParser } from '../../src/core/input/sources/parser';
import { withFix } from '../../src/core/input/sources/patch';
import type { Files } from './configuration';

const parse = await loadHclParser(hclWasm);

function pathOf(snippet: string): string {
  const [, module = ''] = /^# in (.*)\n/.exec(snippet) ?? [];
  return `${module.replace(/module\.(\w+)\.?/g, '$1/')}main.tf`;
}

/** `counted` is the list behind a `count`, as it was applied. */
export function filesWithFix(files: Files, hcl: string, counted: string[] = []): Files {
  const patched = { ...files };
  for (const [path, snippets] of groupBy(hcl.split('\n\n'), pathOf)) {
    const text = withFix(patched[path] ?? '', snippets.join('\n\n'), parse, () => counted);
    if (text === null) throw new Error(`This fix cannot be written into ${path}:\n${hcl}`);
    patched[path] = text;
  }
  return patched;
}
