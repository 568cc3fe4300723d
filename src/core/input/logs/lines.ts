import stripAnsi from 'strip-ansi';
import { isFields, type Fields } from './fields';

/** Buildkite hides its timestamps in an escape sequence of its own. */
// oxlint-disable-next-line no-control-regex
const BUILDKITE_STAMP = /\u001b_bk;t=(\d{13})\u0007/g;

export function plainLines(text: string): string[] {
  const stamped = text.replace(BUILDKITE_STAMP, (_, time: string) => `${new Date(Number(time)).toISOString()} `);
  return stripAnsi(stamped).split(/\r*\n|\r/);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The objects in a stream of JSON values: one to a line, after whatever CI puts in front, or indented over several.
 * Banners and a last line that was cut short are passed over.
 */
export function jsonObjects(text: string): Fields[] {
  const lines = plainLines(text);
  const values: unknown[] = [];
  let opening: { line: number; column: number } | null = null;
  for (const [index, line] of lines.entries()) {
    const column = line.indexOf('{"');
    const value = column < 0 ? undefined : parsed(line.slice(column));
    if (value !== undefined) {
      values.push(value);
    } else if (line.endsWith('{') && (opening === null || line.length - 1 <= opening.column)) {
      opening = { line: index, column: line.length - 1 };
    } else if (opening !== null && line.length === opening.column + 1 && line.endsWith('}')) {
      const margin = opening.column;
      const body = lines.slice(opening.line, index + 1).map((part) => part.slice(margin));
      values.push(parsed(body.join('\n')));
      opening = null;
    }
  }
  return values.filter(isFields);
}
