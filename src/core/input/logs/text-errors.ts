import type { LoggedError } from './log';
import { blamedAddress, isProvisionerOutput, operationLine, quotedBlock } from './text-lines';

/** What CI says of the command, rather than what the command said. */
const WRAPPER_ERROR =
  /^(?:Process completed with exit code|(?:Terraform|OpenTofu|The process .*) (?:exited|failed) with )/;
/** The place in the sources, which the quoted lines and their values follow up to a blank line. */
const SOURCE_QUOTE = /^\s+on .* line \d+/;
/** The side of the box, or the few characters that a wrong code page makes of it. */
const BOX_SIDE = /(?:[^\x20-\x7e][^\s\w]{0,5}|[^\x20-\x7e]{1,6}|[|?]{1,3}) $/;
const NEXT_MESSAGE = /^(?:Error|Warning): |^##\[|^::\w|^Releasing state lock|^Outputs:/;
const LONGEST_ERROR = 200;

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
  const side = BOX_SIDE.exec(head.slice(Math.max(0, column - 8), column))?.[0].trimEnd();
  const summary = head.slice(column + 'Error: '.length);
  if ((!side && column !== margin) || WRAPPER_ERROR.test(summary)) return null;

  const body = [summary];
  let [subject, block]: (string | undefined)[] = [];
  let isQuoting = false;
  let next = first + 1;
  for (; next < Math.min(lines.length, first + LONGEST_ERROR); next++) {
    const line = lines[next] ?? '';
    const text = line.slice(side ? line.indexOf(side) + side.length + 1 : column);
    if (side ? !line.includes(side) : NEXT_MESSAGE.test(text) || operationLine(line)) break;
    // Without a box, only the blank lines after it say where an error stops and the rest of the job begins.
    if (!side && body.length > 2 && text.trim() === '' && lines[next - 1]?.slice(column).trim() === '') break;
    const blamed = blamedAddress(text);
    subject ??= blamed;
    if (SOURCE_QUOTE.test(text)) block ??= quotedBlock(text);
    isQuoting = text.trim() !== '' && (isQuoting || SOURCE_QUOTE.test(text));
    if (blamed === undefined && !isQuoting) body.push(text);
  }
  return { error: { subject: subject ?? null, block, text: paragraphsOf(body).join('\n') }, next };
}
