import { escapeTerminal } from './escape';
import { titleOf, type Item, type Outline, type Section } from './sections/section';

export interface TextStyle {
  /** Columns to wrap at. */
  width: number;
  strong(text: string): string;
  faint(text: string): string;
}

export const PLAIN_STYLE: TextStyle = { width: 100, strong: (text) => text, faint: (text) => text };

const MOST_CODE_LINES = 24;
/** A command in backticks, or an address with a quoted key, stays on one line so that it can be copied. */
const WORD = /(?:`[^`]{1,500}`|\["[^"]{1,500}"\]|\S)+/g;

function wrap(text: string, first: string, width: number): string[] {
  const indent = ' '.repeat(first.length);
  const lines: string[] = [];
  for (const word of escapeTerminal(text).match(WORD) ?? []) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + 1 + word.length <= width) lines[lines.length - 1] = `${line} ${word}`;
    else lines.push((line === undefined ? first : indent) + word);
  }
  return lines;
}

function tagged(text: string, tags: string[] = []): string {
  return tags.length > 0 ? `${text} [${tags.join(', ')}]` : text;
}

function itemLines({ title, tags, text, details = [], code, afterword }: Item, style: TextStyle): string[] {
  const { width } = style;
  const opening = title
    ? [...wrap(tagged(title, tags), '  - ', width).map(style.strong), ...wrap(text, '    ', width)]
    : wrap(tagged(text, tags), '  - ', width);
  const codeLines = code?.text.split(/\r?\n/) ?? [];
  return [
    ...opening,
    ...details.flatMap((detail) => wrap(detail, '    ', width)).map(style.faint),
    ...codeLines.slice(0, MOST_CODE_LINES).map((line) => line && `      ${escapeTerminal(line)}`),
    ...(codeLines.length > MOST_CODE_LINES ? ['      …'] : []),
    ...wrap(afterword ?? '', '    ', width).map(style.faint),
  ];
}

function sectionLines(section: Section, style: TextStyle): string[] {
  return [
    '',
    style.strong(escapeTerminal(titleOf(section))),
    ...section.items.flatMap((item, index) => [
      ...(index > 0 && item.title && item.tags ? [''] : []),
      ...itemLines(item, style),
    ]),
    ...(section.omitted ? [style.faint(`  … and ${section.omitted} more, which the page and --format json list`)] : []),
  ];
}

export function renderText({ heading, lead, sections }: Outline, style: TextStyle = PLAIN_STYLE): string {
  const lines = [
    style.faint(escapeTerminal(heading)),
    ...wrap(tagged(lead.text, lead.tags), '', style.width).map(style.strong),
    ...(lead.details ?? []).flatMap((detail) => wrap(detail, '', style.width)),
    ...sections.flatMap((section) => sectionLines(section, style)),
  ];
  return `${lines.join('\n')}\n`;
}
