/** The author's own words. They are Markdown already, and pass through as they are. */
import type { Note } from '../../../model/notebook';
import type { Analysis } from '../../analysis';
import { describeMoment } from '../../moments';
import { escapeTerminal, markdownBlock, markdownCode } from '../escape';
import { prose } from '../markdown';

/** Only what would command a terminal is spelt out. */
export function written(text: string): string[] {
  const kept = text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, escapeTerminal);
  return kept.trim() ? [kept.replace(/^\n+/, '').trimEnd()] : [];
}

export function firstLineOf(text: string): string {
  return written(text)[0]?.trim().split('\n')[0] ?? '';
}

/** Whether a table's cell can hold all of it. */
export function isOneLine({ text, hcl }: Note): boolean {
  return !hcl && !text.trim().includes('\n');
}

export function noteParagraphs(analysis: Analysis, { text, resource, moment, hcl }: Note, number: number): string[] {
  const pins = [resource && markdownCode(resource), moment && `at ${prose(describeMoment(analysis, moment))}`];
  const heading = [`**Note ${number}**`, ...pins.filter(Boolean)].join(' · ');
  return [heading, ...written(text), ...(hcl ? [markdownBlock(hcl, 'hcl')] : [])];
}
