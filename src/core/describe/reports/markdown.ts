import { lineText, UNKNOWN, type DiffLine } from '../../diff/lines';
import { escapeMarkdown, markdownBlock, markdownCode } from './escape';
import { fit, type Block } from './fit';
import { titleOf, type Item, type Outline, type Section } from './sections/section';

/** GitHub takes 65,536 characters in a comment; some are left for whoever posts it. */
export const LONGEST_MARKDOWN = 60_000;
const LONGEST_TEXT = 1_500;
/** With less room than this, a part is only named in the summary. */
const SHORTEST_PART = 2_500;

function clipped(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

const KEY = String.raw`\[(?:\d+|\*|"(?:[^"\\]|\\.)*")\]`;
const STEP = String.raw`(?:\.[A-Za-z_][\w-]*|${KEY})`;
/** An address, or a name with an underscore, as arguments have. */
const NAME = String.raw`(?<![\w./:@\x60"-])((?:module|data|var|local|action|ephemeral)(?=\.[A-Za-z_])${STEP}+|[a-z][a-z\d]*(?:_[a-z\d]+)+${STEP}*)(?![\w/\x60"-])`;
const CODE = new RegExp(String.raw`(?<=^|\s)\x60([^\x60]+)\x60(?=$|[\s.,;:)])|${NAME}`);

/** Commands in backticks and addresses become code, and all else is escaped. */
export function prose(text: string, inTable = false): string {
  const pieces: (string | undefined)[] = clipped(text).split(CODE);
  return pieces
    .map((piece = '', index) => {
      if (index % 3 > 0) return piece && markdownCode(piece, inTable);
      const escaped = escapeMarkdown(piece);
      return escaped ? (/^\s/.test(piece) ? ' ' : '') + escaped + (/\s$/.test(piece) ? ' ' : '') : piece && ' ';
    })
    .join('')
    .trim();
}

function tagsOf(tags: string[] = []): string {
  return tags.length > 0 ? ` (${prose(tags.join(', '))})` : '';
}

export function itemMarkdown({ title, tags, text, details = [], code, afterword }: Item): string {
  const lines = [
    title ? `- **${prose(title)}**${tagsOf(tags)}<br>${prose(text)}` : `- ${prose(text)}${tagsOf(tags)}`,
    ...details.map((detail) => `  - ${prose(detail)}`),
    ...(code ? markdownBlock(clipped(code.text), code.language).split('\n') : []).map((line) => `    ${line}`),
    ...(afterword ? [`  - ${prose(afterword)}`] : []),
  ];
  return lines.map((line) => (details.length > 0 ? line : line.replace(/^ {4}/, '  '))).join('\n');
}

/** A code span does not wrap, so a long address is split after its modules. */
function addressCell(address: string): string {
  const steps = address.match(new RegExp(String.raw`module\.[\w-]+(?:${KEY})?\.|.+`, 'gs')) ?? [];
  const pieces = address.length > 44 ? steps : [address];
  return pieces.map((piece) => markdownCode(piece, true)).join('<wbr>');
}

function rowMarkdown({ title = '', tags = [], text, values = [], details = [] }: Item): string {
  const code = (value: string): string => markdownCode(clipped(value), true);
  const cells = [
    [
      addressCell(clipped(title)),
      tags.map((tag) => (/^(loses data|high)$/.test(tag) ? `**${tag}**` : prose(tag, true))).join(', '),
    ],
    [
      ...values.map(
        ({ path, before, after }) =>
          `${code(path)}: ${code(before)} → ${after === UNKNOWN ? '_known after apply_' : code(after)}`,
      ),
      ...[text, ...details].map((line) => prose(line, true)),
    ],
  ];
  return `| ${cells.map((lines) => lines.filter(Boolean).join('<br>')).join(' | ')} |`;
}

/** GitHub colours a line of a diff by its first character, and has `!` for one that changes. */
function diffText({ text, diff = [] }: Item): string {
  const lineOf = (line: DiffLine): string => `${line.sign === '~' ? '!' : line.sign} ${lineText(line)}`;
  return [`@@ ${clipped(text)} @@`, ...diff.map(lineOf)].map((line) => line.replaceAll('\n', '\\n')).join('\n');
}

/** Markdown is not read inside a summary element, so character references do the escaping. */
function folded(title: string, body: string): string {
  const summary = clipped(title).replace(/[^\p{L}\p{N} ,.():]/gu, (character) => `&#${character.codePointAt(0)};`);
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function blockOf(section: Section, place: number, all: Section[]): Block {
  const heading = section.group && section.group !== all[place - 1]?.group ? `#### ${prose(section.group)}\n\n` : '';
  const { items, intro, columns, secondary, expendable, omitted = 0 } = section;
  const isDiff = items.some(({ diff }) => diff?.length);

  const entries = items.map((item) => (isDiff ? diffText(item) : columns ? rowMarkdown(item) : itemMarkdown(item)));
  const bodyOf = (shown: string[]): string => {
    if (isDiff) return markdownBlock(shown.join('\n\n'), 'diff');
    return [...(columns ? [`| ${columns.join(' | ')} |`, '|---|---|'] : []), ...shown].join('\n');
  };
  return {
    title: section.title,
    entries: entries.length,
    least: expendable ? 0 : secondary ? 3 : 10,
    write(count) {
      const isCut = omitted > 0 || count < entries.length;
      const left = items.slice(count).reduce((sum, { stands = 1 }) => sum + stands, omitted);
      const body = [
        ...(intro ? [prose(intro)] : []),
        bodyOf(entries.slice(0, count)),
        ...(isCut ? [`… and ${left} more`] : []),
      ].join('\n\n');
      return secondary ? heading + folded(titleOf(section), body) : `#### ${prose(titleOf(section))}\n\n${body}`;
    },
  };
}

function leadOf({ lead }: Outline): string[] {
  return [`**${prose(lead.text)}**${tagsOf(lead.tags)}`, ...(lead.details ?? []).map((detail) => prose(detail))];
}

/** Each takes at most a third of the room that is left, unless an even share is more. */
function partsMarkdown(parts: Outline[], room: number): string[] {
  const written: string[] = [];
  for (const [place, part] of parts.entries()) {
    const share = Math.max(room / 3, room / (parts.length - place)) - 2 * LONGEST_TEXT;
    const text =
      share < SHORTEST_PART ? null : folded(part.heading, fit(leadOf(part), part.sections.map(blockOf), share));
    if (text === null || text.length > room - 200)
      return [
        ...written,
        `_To fit a comment, the reports of ${parts.length - place} more are left out. \`--full\` prints all._`,
      ];
    written.push(text);
    room -= text.length + 2;
  }
  return written;
}

/** The least important goes first, until the whole is no longer than `longest`. */
export function renderMarkdown(outline: Outline, longest = LONGEST_MARKDOWN): string {
  const { heading, sections, parts = [] } = outline;
  const own = fit(
    [`### ${prose(heading)}`, ...leadOf(outline)],
    sections.map(blockOf),
    parts.length ? longest / 2 : longest - 1,
  );
  return `${[own, ...partsMarkdown(parts, longest - own.length - 1)].join('\n\n')}\n`;
}
