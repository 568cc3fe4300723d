/** A report before it is laid out as text or Markdown. Its strings are unescaped; commands are in backticks. */

export interface Item {
  /** A few words that lead the item. */
  title?: string;
  /** Severity, basis and the like. */
  tags?: string[];
  text: string;
  details?: string[];
  /** Shown as it is, line by line. */
  code?: { language: 'hcl' | 'text'; text: string };
  /** Follows the code. */
  afterword?: string;
}

export interface Section {
  title: string;
  /** How many there are in all, where the title should say so. */
  count?: number;
  items: Item[];
  /** Items beyond those shown. */
  omitted?: number;
  /** Markdown folds these away. */
  secondary?: boolean;
}

export interface Outline {
  heading: string;
  /** The answer, in a sentence. Its details follow it at once. */
  lead: Item;
  sections: Section[];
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
