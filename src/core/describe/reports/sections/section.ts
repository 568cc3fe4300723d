/** A report before it is laid out as text or Markdown. Its strings are unescaped; commands are in backticks. */

import type { DiffLine } from '../../../diff/lines';

export interface Item {
  /** A few words that lead the item. */
  title?: string;
  /** Severity, basis and the like. */
  tags?: string[];
  text: string;
  details?: string[];
  /** Shown as it is, line by line. */
  code?: { language: 'hcl' | 'typescript' | 'text'; text: string };
  /** Follows the code. */
  afterword?: string;
  /** Values from a file, each shown as it is. */
  values?: ValueChange[];
  /** With one, the item is a diff under the line `text`. */
  diff?: DiffLine[];
  /** How many it stands for, if several. */
  stands?: number;
}

export interface ValueChange {
  path: string;
  before: string;
  after: string;
}

export interface Section {
  title: string;
  /** How many there are in all, where the title should say so. */
  count?: number;
  items: Item[];
  /** Items beyond those shown. */
  omitted?: number;
  /** Where those can be seen: "--full lists". */
  listedBy?: string;
  /** Markdown folds these away. */
  secondary?: boolean;
  /** Makes it a table in Markdown. These head each item's title and tags, and the rest of it. */
  columns?: [string, string];
  /** A sentence that holds for all its items. */
  intro?: string;
  /** A heading that Markdown puts over a run of folded sections. */
  group?: string;
  /** The first to go, and to go whole, when a comment is too long. */
  expendable?: boolean;
}

export interface Outline {
  heading: string;
  /** The answer, in a sentence. Its details follow it at once. */
  lead: Item;
  sections: Section[];
  /** The reports that it sums up, the most important first. */
  parts?: Outline[];
}

/** How much a report says. */
export interface Scope {
  /** A `screen` shows the first few of each list, a `comment` what fits one, and `full` all. */
  length: 'screen' | 'comment' | 'full';
  triesAllFixes?: boolean;
}

/** How many of a list to word, where a screen shows `few`. A comment is cut to its size later. */
export function mostFor({ length }: Scope, few = MOST_ITEMS): number {
  return length === 'screen' ? few : length === 'comment' ? 500 : Infinity;
}

export const MOST_ITEMS = 10;

/** A report stays short whatever the size of the plan, so only the first few are worded. */
export function listing<T>(
  title: string,
  all: readonly T[],
  word: (each: T, place: number) => Item,
  most = MOST_ITEMS,
): Section {
  return { title, count: all.length, items: all.slice(0, most).map(word), omitted: Math.max(0, all.length - most) };
}

export function titleOf({ title, count = 0 }: Section): string {
  return count > 1 ? `${title} (${count})` : title;
}

/** A double-quoted key needs single quotes around it in every common shell. */
export function shellWord(text: string): string {
  return /^[\w.:=/@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
