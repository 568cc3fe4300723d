import { WriteStream } from 'node:tty';
import { styleText } from 'node:util';
import { PLAIN_STYLE, renderMarkdown, renderText, type Outline, type TextStyle } from '../core/api';

const COLOURS = { '+': 'green', '-': 'red', '~': 'yellow', ' ': 'dim' } as const;

function terminalStyle({ stdout }: NodeJS.Process): TextStyle {
  if (!(stdout instanceof WriteStream)) return PLAIN_STYLE;
  const width = Math.min(stdout.columns || PLAIN_STYLE.width, 120);
  // This honours NO_COLOR and TERM=dumb.
  if (!stdout.hasColors()) return { ...PLAIN_STYLE, width };
  return {
    width,
    strong: (text) => styleText('bold', text),
    faint: (text) => styleText('dim', text),
    signed: (text, sign) => styleText(COLOURS[sign], text),
  };
}

/** Markdown fits a comment, unless it is to be `full`. */
export function render(outline: Outline, format: 'text' | 'markdown', full = false): string {
  if (format === 'text') return renderText(outline, terminalStyle(process));
  return renderMarkdown(outline, full ? Infinity : undefined);
}
