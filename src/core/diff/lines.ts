/** Lays rows out as the lines of a diff, for the inspector, the terminal and Markdown alike. */
import { listInWords, plural } from '../base/words';
import { membersAround, textOf } from './literals';
import type { ValueRow } from './rows';
import { selectRows, type Subject } from './telling';
import { changedLines, changedParts } from './texts';

export interface DiffLine {
  sign: '+' | '-' | '~' | ' ';
  depth: number;
  text: string;
  /** Follows the text as a comment, or stands alone. */
  remark?: string;
  forces?: true;
}

/** `changes` cuts long values short, `whole-changes` does not, and `all` adds the values that stay. */
export type Extent = 'changes' | 'whole-changes' | 'all';

export const UNKNOWN = '(known after apply)';
/** Old and new share a line up to this length. */
const LONGEST_PAIR = 72;
const LONGEST_OLD = 120;
const LONGEST_BEFORE_UNKNOWN = 56;
const LONGEST_NEW = 600;
const MOST_COMPUTED_NAMED = 5;

function clipped(text: string, longest: number): string {
  if (text.length <= longest + 24) return text;
  return `${text.slice(0, longest)}… (${plural(text.length - longest, 'more character')})`;
}

function endsOf(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest / 2)}…${text.slice(1 - longest / 2)}` : text;
}

/** A JSON string reads better without its backslashes. */
function readable(literal: string): string {
  const text = /^"[{[]+\\"/.test(literal) ? textOf(literal) : null;
  return text === null || text.includes('\n') ? literal : `jsonencode(${text})`;
}

/** "old → new" in a few words, for a table. */
export function changeInBrief({ before, after, unknown, only }: ValueRow, longest: number): [string, string] {
  if (only === 'moved') return [`[${before}]`, `[${after}]`];
  const [old, planned] = [readable(before ?? 'null'), unknown ? UNKNOWN : readable(after ?? 'null')];

  const parts = unknown || old === planned ? [old, planned] : changedParts(old, planned, longest);
  return [endsOf(parts[0] ?? '', longest), endsOf(parts[1] ?? '', longest)];
}

type Bare = Omit<DiffLine, 'forces'>;

function textLines(row: ValueRow, name: string, whole: boolean): Bare[] | null {
  const [before, after] = [textOf(row.before), textOf(row.after)];
  const areTexts = (before !== null || row.before === null) && (after !== null || row.after === null);
  const isMultiLine = [before, after].some((text) => text?.trimEnd().includes('\n'));
  if (!areTexts || !isMultiLine || row.unknown || (row.changed && before === after)) return null;
  const sign = !row.changed ? ' ' : before === null ? '+' : after === null ? '-' : '~';
  const lines = changedLines(before, after, whole).map(({ sign, text, isRemark }): Bare =>
    isRemark
      ? { sign, depth: 1, text: '', remark: text }
      : { sign, depth: 1, text: whole ? text : clipped(text, LONGEST_NEW) },
  );
  return [{ sign, depth: 0, text: `${name} =` }, ...lines];
}

function rowLines(row: ValueRow, name: string, whole: boolean): Bare[] {
  const line = (sign: DiffLine['sign'], value: string, longest = LONGEST_NEW): Bare => ({
    sign,
    depth: 0,
    text: `${name} = ${whole ? value : clipped(value, longest)}`,
  });
  if (row.only === 'moved') return [{ sign: '~', depth: 0, text: name, remark: `moved from [${row.before}]` }];
  if (row.only && !whole)
    return [{ sign: '~', depth: 0, text: name, remark: 'the same document, written differently' }];
  const lines = textLines(row, name, whole);
  if (lines) return lines;

  const before = row.before && readable(row.before);
  const applied = row.applied === undefined ? UNKNOWN : `${row.applied} (as applied)`;
  const after = row.unknown ? applied : row.after && readable(row.after);
  if (!row.changed) return [line(' ', before ?? 'null', LONGEST_OLD)];
  if (before === null) return [line('+', after ?? 'null')];
  if (after === null) return [line('-', before, LONGEST_OLD)];
  if (before === after) return [{ ...line('~', after, LONGEST_OLD), remark: 'the hidden value changes' }];
  if (row.unknown) return [line('~', `${whole ? before : endsOf(before, LONGEST_BEFORE_UNKNOWN)} → ${after}`)];
  if (before.length + after.length <= LONGEST_PAIR) return [line('~', `${before} → ${after}`)];
  const [old, planned] = whole ? [before, after] : changedParts(before, after);
  return [line('-', old), line('+', planned)];
}

/** The values of one member of a list stand under its path. */
export function rowsAsLines(rows: ValueRow[], whole: boolean): DiffLine[] {
  const lines: DiffLine[] = [];
  let heading = '';
  const headingOf = (row?: ValueRow): string => (row ? `${row.member} ${membersAround(row.path).at(-1)}` : '');
  rows.forEach((row, place) => {
    const next = rows[place + 1];
    const isOwnHeading = row.only === 'moved' && headingOf(next) === `${row.member} ${row.path}`;
    const isAlone = headingOf(row) !== heading && headingOf(row) !== headingOf(next);
    const member = isAlone || isOwnHeading ? '' : (membersAround(row.path).at(-1) ?? '');
    if (member && headingOf(row) !== heading) {
      const sign = row.member === 'added' ? '+' : row.member === 'removed' ? '-' : ' ';
      lines.push({ sign, depth: 0, text: member });
    }
    heading = isOwnHeading ? headingOf(next) : headingOf(row);
    const own = rowLines(row, row.path.slice(member.length).replace(/^\./, ''), whole);
    const marked = own.findLastIndex(({ depth }) => depth === 0);
    own.forEach((line, index) =>
      lines.push({
        ...line,
        depth: line.depth + (member ? 1 : 0),
        ...(row.forces && index === marked && { forces: true }),
      }),
    );
  });
  return lines;
}

export function diffLines(rows: ValueRow[], subject: Subject, extent: Extent = 'changes'): DiffLine[] {
  const { spell = (path: string): string => path } = subject;
  const spelt = (own: ValueRow[]): ValueRow[] => own.map((row) => ({ ...row, path: spell(row.path) }));
  if (extent === 'all') return rowsAsLines(spelt(rows), true);
  const selection = selectRows(rows, subject);
  const computed = selection.computed.map(spell);
  const lines = rowsAsLines(spelt(selection.shown), extent === 'whole-changes');
  if (computed.length === 0) return lines;
  const isCut = extent === 'changes' && computed.length > MOST_COMPUTED_NAMED;
  const named = isCut ? [...computed.slice(0, 3), `${computed.length - 3} more`] : computed;
  return [...lines, { sign: ' ', depth: 0, text: '', remark: `known after apply: ${listInWords(named)}` }];
}

/** Without its sign. */
export function lineText({ depth, text, remark, forces }: DiffLine): string {
  const remarks = [remark, forces && 'forces replacement'].filter(Boolean).join('; ');
  return '  '.repeat(depth) + [text, remarks && `# ${remarks}`].filter(Boolean).join(' ');
}
