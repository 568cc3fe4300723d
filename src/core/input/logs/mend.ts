/** Undoes what terminals, CI and wrappers do to a log's lines, and says what it could not undo. */
import { groupBy } from '../../base/collections';
import { isObject, parseJson, type JsonObject } from '../../base/json';
import { listInWords, plural } from '../../base/words';
import { fieldsOf, textOf } from './fields';
import { operationLine } from './text-lines';

export interface Mended {
  lines: string[];
  /** Sentences that go on from the file's name. */
  warnings: string[];
}

/** What one working directory printed. */
export interface Stream {
  unit: string;
  lines: string[];
}

/** How an event of `apply -json`, or of Pulumi's engine, begins. */
const EVENT_OPENING = /\{"(?:@level|sequence)":/;
const EVENT_PIECE = /"@(?:module|timestamp)":|"type":"[a-z_]+"\}$|"urn":"urn:pulumi:/;
const TERRAGRUNT_PREFIX = /^\S+ (?:STDOUT|STDERR) +\[([^\]]+)\] /;
const NARROWEST_TERMINAL = 40;
const MOST_LINES_NAMED = 5;
/** An event in more pieces than this is not looked for among other output. */
const MOST_PIECES = 500;

/** Terragrunt's JSON log holds the engine's output in pieces, each with its time. */
export function terragruntStreams(objects: JsonObject[]): Stream[] {
  const printed = objects.map(fieldsOf).filter(({ level, msg }) => /^std(out|err)$/.test(String(level)) && textOf(msg));
  return Array.from(
    groupBy(printed, (record) => textOf(record['working-dir']) ?? textOf(record.prefix) ?? ''),
    ([unit, records]) => ({
      unit,
      lines: records.flatMap(({ time, msg }) =>
        String(msg)
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => `${textOf(time) ?? ''} ${line}`),
      ),
    }),
  );
}

/** `terragrunt run --all` mixes the lines of its units. */
export function unitsOf(lines: string[]): Stream[] {
  const units = groupBy(lines, (line) => TERRAGRUNT_PREFIX.exec(line)?.[1] ?? '');
  units.delete('');
  return units.size > 1 ? Array.from(units, ([unit, own]) => ({ unit, lines: own })) : [{ unit: '', lines }];
}

function isEvent(text: string): boolean {
  return text.endsWith('}') && isObject(parseJson(text));
}

function widthOf(line: string): number {
  return Array.from(line).length;
}

/** A terminal breaks an event into pieces of one width. Otherwise other output came between the first and the last. */
function eventFrom(head: string, rest: string[], width: number): string | undefined {
  const wrapped = rest.map((_, last) => head + rest.slice(0, last + 1).join(''));
  const interrupted = rest.map((tail) => head + tail);
  const isWrapped = widthOf(rest[0] ?? '') === width;
  return (isWrapped ? wrapped : [...interrupted, ...wrapped]).find(isEvent);
}

function linesInWords(numbers: number[]): string {
  const more = numbers.length - MOST_LINES_NAMED;
  const named = [...numbers.slice(0, MOST_LINES_NAMED).map(String), ...(more > 0 ? [`${more} more`] : [])];
  return `${numbers.length === 1 ? 'line' : 'lines'} ${listInWords(named)}`;
}

/** Gives one line for each event that can be read. */
export function mendEvents(lines: string[]): Mended {
  const events: string[] = [];
  const [joined, lost]: [number[], number[]] = [[], []];
  for (let first = 0, next = 1; first < lines.length; first = next++) {
    while (next < lines.length && !EVENT_OPENING.test(lines[next] ?? '')) next++;
    const [line = '', ...rest] = lines.slice(first, next);
    const opening = line.search(EVENT_OPENING);
    const head = line.slice(Math.max(opening, 0));
    const isWhole = opening >= 0 && isEvent(head.trimEnd());
    const event = isWhole
      ? head
      : opening >= 0
        ? eventFrom(head, rest.slice(0, MOST_PIECES), widthOf(line))
        : undefined;
    if (event !== undefined) events.push(event);
    if (isWhole || opening < 0) {
      const stray = rest.findIndex((piece) => EVENT_PIECE.test(piece));
      if (stray >= 0) lost.push(first + stray + 2);
    } else (event === undefined ? lost : joined).push(first + 1);
  }
  // A log that is cut off in its last event is known to stop short.
  const last = lines.findLastIndex((line) => line.trim() !== '') + 1;
  const missing = lost.filter((number) => number !== last);
  const warnings = [
    joined.length > 0 && `has ${plural(joined.length, 'event')} wrapped or split over several lines, now joined.`,
    missing.length > 0 &&
      `is damaged: ${linesInWords(missing)} could not be read. A step that shows no start or no end may have had one there.`,
  ];
  return { lines: events, warnings: warnings.filter((warning) => warning !== false) };
}

function operationsIn(lines: string[]): number {
  return lines.filter(operationLine).length;
}

/** A line can be as long as the terminal is wide by chance. Then what follows it is whole. */
function goesOn(line: string, rest: string): boolean {
  const own = operationLine(rest);
  if (!own) return rest !== '' && !/^\W*(?:Error: |Apply complete!)/.test(rest);
  const whole = operationLine(line + rest);
  if (whole?.phase !== own.phase || whole.op !== own.op || !whole.address.endsWith(own.address)) return false;
  return (
    whole.address === own.address || whole.prefix.length <= own.prefix.length || whole.address.startsWith('module.')
  );
}

/** A terminal breaks each long line at its width, so no line is longer and several are exactly that long. */
function joinedAtWidth(lines: string[]): string[] {
  const widths = lines.map(widthOf);
  const width = widths.reduce((widest, one) => Math.max(widest, one), 0);
  if (width < NARROWEST_TERMINAL) return lines;
  const joined: string[] = [];
  for (const [index, line] of [...lines.entries()].reverse()) {
    const rest = joined.at(-1) ?? '';
    if (widths[index] === width && goesOn(line, rest)) joined[joined.length - 1] = line + rest;
    else joined.push(line);
  }
  return joined.reverse();
}

/** Mail and chat break lines at spaces. */
function joinedAtSpaces(lines: string[]): string[] {
  const joined: string[] = [];
  for (const line of lines) {
    const [before = ''] = joined.slice(-1);
    const whole = `${before.trimEnd()} ${line.trimStart()}`;
    const isBroken = line.trim() && !operationLine(before) && !operationLine(line) && operationLine(whole);
    if (isBroken) joined[joined.length - 1] = whole;
    else joined.push(line);
  }
  return joined;
}

/** Lines are joined only if that brings steps to light. */
export function mendText(lines: string[]): Mended {
  const found = operationsIn(lines);
  const joined = [joinedAtWidth, joinedAtSpaces]
    .map((join) => join(lines))
    .find((candidate) => candidate.length < lines.length && operationsIn(candidate) > found);
  return joined ? { lines: joined, warnings: ['has wrapped lines, now joined.'] } : { lines, warnings: [] };
}
