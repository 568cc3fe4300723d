/** Pastes a fix's HCL into sources, as its reader would. Both have one attribute to a line and two-space indents. */
import type { Files } from './configuration';

export function withFix(files: Files, hcl: string): Files {
  const patched = { ...files };
  for (const snippet of hcl.split('\n\n')) {
    const [, module = ''] = /^# in (.*)\n/.exec(snippet) ?? [];
    const path = `${module.replace(/module\.(\w+)\.?/g, '$1/')}main.tf`;
    const lines = patched[path]?.split('\n') ?? [];
    patched[path] = merged(lines, snippet.split('\n').slice(module ? 1 : 0), '').join('\n');
  }
  return patched;
}

/** Both are the lines of a body. An attribute takes the place of its namesake, and a block is merged into its own. */
function merged(body: string[], added: string[], indent: string): string[] {
  const [first, ...rest] = added;
  if (first === undefined) return body;
  if (!first.endsWith('{')) {
    const name = first.slice(0, first.indexOf('=') + 1);
    return merged([...body.filter((line) => !line.startsWith(name)), first], rest, indent);
  }
  const length = rest.indexOf(`${indent}}`);
  const start = first === 'moved {' ? -1 : body.indexOf(first);
  const end = body.indexOf(`${indent}}`, start);
  const result =
    start < 0
      ? [...body, ...added.slice(0, length + 2)]
      : body.toSpliced(
          start + 1,
          end - start - 1,
          ...merged(body.slice(start + 1, end), rest.slice(0, length), `${indent}  `),
        );
  return merged(result, rest.slice(length + 1), indent);
}
