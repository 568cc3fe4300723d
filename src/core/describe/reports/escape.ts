/** Text from a user's file must stay text wherever it is printed. */

/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

/** One line that cannot move the cursor, change colours or pass for another line. */
export function escapeTerminal(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One line that renders as itself in a paragraph, a list item or a table cell, and links or mentions nothing. */
export function escapeMarkdown(text: string): string {
  return (
    escapeTerminal(text.replace(/\r?\n/g, ' ').trim())
      // An underscore inside a word, as in every resource type, starts no emphasis.
      .replace(/[\\`*[\]<>|~&$#!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|(?<=^\d+)[.)]/gu, '\\$&')
      // GitHub finds links, mentions and emoji after it has removed backslashes, but not across a comment.
      .replace(/@(?=\w)|:(?=\/\/|(?!\d\d:)[\w+-]+:)|\bwww(?=\.)|#(?=\d)/gi, '$&<!-- -->')
  );
}

/** A code span, for an address or a command. In a table cell, pass `inTable`. */
export function markdownCode(text: string, inTable = false): string {
  const line = escapeTerminal(text);
  const fence = '`'.repeat(longestBacktickRun(line) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + (inTable ? line.replaceAll('|', '\\|') : line) + padding + fence;
}

/** A fenced block that its content cannot close. */
export function markdownBlock(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return [fence + language, ...text.split(/\r?\n/).map(escapeTerminal), fence].join('\n');
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
