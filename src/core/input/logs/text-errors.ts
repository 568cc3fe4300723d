import type { LoggedError } from './log';
import { blamedAddress, isProvisionerOutput, operationLine } from './text-lines';

/** What CI says of the command, rather than what the command said. */
const WRAPPER_ERROR =
  /^(?:Process completed with exit code|(?:Terraform|OpenTofu|The process .*) (?:exited|failed) with )/;
/** The place in the sources, the quoted lines, and the values shown below them. */
const SOURCE_QUOTE = /^(?:\s+on .* line \d+|\s+\d+:|\s+[├│]|\s+\(source code not available\))/;
const NEXT_MESSAGE = /^(?:Error|Warning): |^##\[|^::\w|^Releasing state lock|^Outputs:/;
const LONGEST_ERROR = 200;

/** Lines are wrapped at spaces, so joining them restores any secret that has to be masked. */
function paragraphsOf(lines: string[]): string[] {
  return lines
    .map((line) => line.trim())
    .join('\n')
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.trim().replaceAll('\n', ' '))
    .filter(Boolean);
}

/**
 * Reads the error that starts at a line, if one does. In colour it is drawn in a box; without colour it is known
 * by standing at the margin, which is as wide as the prefix of the operation lines.
 */
export function errorAt(lines: string[], first: number, margin: number): { error: LoggedError; next: number } | null {
  const head = lines[first] ?? '';
  const column = head.indexOf('Error: ');
  if (column < 0 || isProvisionerOutput(head.slice(0, column))) return null;
  const boxed = head.slice(0, column).endsWith('│ ');
  const summary = head.slice(column + 'Error: '.length);
  if ((!boxed && column !== margin) || WRAPPER_ERROR.test(summary)) return null;

  const body = [summary];
  let subject: string | undefined;
  let next = first + 1;
  for (; next < Math.min(lines.length, first + LONGEST_ERROR); next++) {
    const line = lines[next] ?? '';
    const text = boxed ? line.slice(line.indexOf('│') + 2) : line.slice(column);
    if (boxed ? !line.includes('│') : NEXT_MESSAGE.test(text) || operationLine(line)) break;
    // Without a box, only the blank lines after it say where an error stops and the rest of the job begins.
    if (!boxed && body.length > 2 && text.trim() === '' && lines[next - 1]?.slice(column).trim() === '') break;
    const blamed = blamedAddress(text);
    subject ??= blamed;
    if (blamed === undefined && !SOURCE_QUOTE.test(text)) body.push(text);
  }
  return { error: { subject: subject ?? null, text: paragraphsOf(body).join('\n') }, next };
}
