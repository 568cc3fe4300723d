/** Shows the part of a text that changes. */
import { plural } from '../base/words';
import { stretchesOf, type Stretch } from './sequences';

const CONTEXT_LINES = 2;
const CONTEXT_CHARACTERS = 28;
/** Two values up to this length are shown whole. */
const LONGEST_WHOLE = 110;

/** Both versions, with `…` for the middle of each long run that they share. */
export function changedParts(before: string, after: string, longestWhole = LONGEST_WHOLE): [string, string] {
  if (Math.max(before.length, after.length) <= longestWhole) return [before, after];
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]{1,24}|./gsu) ?? [];
  const context = Math.min(CONTEXT_CHARACTERS, Math.floor(longestWhole / 4));
  const stretches = stretchesOf(wordsOf(before), wordsOf(after));
  const pieces = stretches.map(({ sign, items }, place) => {
    const text = items.join('');
    const [head, tail] = [place > 0 ? context : 0, place < stretches.length - 1 ? context : 0];
    const isCut = sign === ' ' && text.length > head + tail + context;
    return { sign, text: isCut ? `${text.slice(0, head)}…${text.slice(text.length - tail)}` : text };
  });
  const without = (other: string): string => pieces.map(({ sign, text }) => (sign === other ? '' : text)).join('');
  return [without('+'), without('-')];
}

export interface TextLine {
  sign: Stretch<string>['sign'];
  text: string;
  /** It stands for lines that are left out. */
  isRemark?: true;
}

function linesOf(text: string | null): string[] {
  return text === null ? [] : text.split('\n');
}

/** The changed lines, each run with a few of its neighbours; or, if `whole`, with all. */
export function changedLines(before: string | null, after: string | null, whole: boolean): TextLine[] {
  const endsAlike = [before, after].every((text) => text === null || text.endsWith('\n'));
  const [old = [], planned = []] = [before, after].map((text) => linesOf(text).slice(0, endsAlike ? -1 : undefined));
  const stretches = stretchesOf(old, planned);
  if (!whole) stretches.forEach((stretch, place) => shortenPairs(stretch, stretches[place + 1]));
  return stretches.flatMap(({ sign, items }, place): TextLine[] => {
    const lines = items.map((text) => ({ sign, text }));
    const [head, tail] = [place > 0 ? CONTEXT_LINES : 0, place < stretches.length - 1 ? CONTEXT_LINES : 0];
    const skipped = lines.length - head - tail;
    if (sign !== ' ' || whole || skipped < 2) return lines;
    const remark: TextLine = { sign, text: plural(skipped, 'unchanged line'), isRemark: true };
    return [...lines.slice(0, head), remark, ...lines.slice(lines.length - tail)];
  });
}

/** Where lines are edited one for one, a long one shows its changed part. */
function shortenPairs(gone: Stretch<string>, come: Stretch<string> | undefined): void {
  if (gone.sign !== '-' || come?.sign !== '+' || gone.items.length !== come.items.length) return;
  gone.items.forEach((line, index) => {
    [gone.items[index], come.items[index]] = changedParts(line, come.items[index] ?? '');
  });
}
