/** The engine's regular expressions take linear time and JavaScript's need not, so only the simplest are run. */

const ESCAPED = String.raw`\\[dsw.*+?^$()[\]{}|/\\-]`;
/** One character: itself, any, escaped, or from a class. */
const ATOM = String.raw`(?:[\w .:/@=,-]|${ESCAPED}|\[\^?(?:[\w .:/@=,+*-]|${ESCAPED})+\])`;
/** No groups and no alternatives, and at most one thing that repeats. */
const SIMPLE = new RegExp(String.raw`^\^?${ATOM}+(?:(?:\+|\{[1-9]\d?(?:,\d{0,2})?\})${ATOM}*)?\$?$`);
const LONGEST_PATTERN = 100;
const LONGEST_TEXT = 256;

/** Undefined unless it means the same in both, and is quick on this text. It never matches the empty string. */
export function simplePattern(pattern: string, text: string): RegExp | undefined {
  if (pattern.length > LONGEST_PATTERN || text.length > LONGEST_TEXT || !SIMPLE.test(pattern) || /[^ -~]/.test(text))
    return undefined;
  try {
    return new RegExp(pattern, 'g');
  } catch {
    return undefined;
  }
}
