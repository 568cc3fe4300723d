import { escapeMarkdown, markdownBlock, markdownCode } from './escape';
import { titleOf, type Item, type Outline, type Section } from './sections/section';

/** GitHub takes 65,536 characters in a comment; some are left for whoever posts it. */
export const LONGEST_MARKDOWN = 60_000;
const LONGEST_TEXT = 1_500;

function clipped(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

/** Commands in backticks become code, and all else is escaped. */
export function prose(text: string): string {
  const pieces = clipped(text).split(/(?<=^|\s)`([^`]+)`(?=$|[\s.,;:)])/);
  return pieces
    .map((piece, index) => {
      if (index % 2 === 1) return markdownCode(piece);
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
    ...(code ? markdownBlock(clipped(code.text), code.language).split('\n') : []).map((line) => `  ${line}`),
    ...(afterword ? [`  - ${prose(afterword)}`] : []),
  ];
  return lines.join('\n');
}

function sectionMarkdown(section: Section, most: number): string {
  const omitted = (section.omitted ?? 0) + Math.max(0, section.items.length - most);
  const list = [
    ...section.items.slice(0, most).map(itemMarkdown),
    ...(omitted > 0 ? [`- … and ${omitted} more`] : []),
  ].join('\n');
  if (!section.secondary) return `#### ${prose(titleOf(section))}\n\n${list}`;
  // Markdown is not read inside a summary element, so character references do the escaping.
  const summary = clipped(titleOf(section)).replace(
    /[^\p{L}\p{N} ,.():]/gu,
    (character) => `&#${character.codePointAt(0)};`,
  );
  return `<details><summary>${summary}</summary>\n\n${list}\n\n</details>`;
}

/** Lists get shorter until the whole fits in a pull request comment. */
export function renderMarkdown({ heading, lead, sections }: Outline): string {
  const opening = [
    `### ${prose(heading)}`,
    `**${prose(lead.text)}**${tagsOf(lead.tags)}`,
    ...(lead.details ?? []).map(prose),
  ];
  for (let most = 16; ; most = Math.floor(most / 2)) {
    const markdown = `${[...opening, ...sections.map((section) => sectionMarkdown(section, most))].join('\n\n')}\n`;
    if (markdown.length <= LONGEST_MARKDOWN || most === 0) return markdown;
  }
}
