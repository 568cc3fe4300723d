/** Two values that an argument accepts, so that it can be changed from either to the other. */
export type Pair = readonly [string, string] | readonly [number, number];

const pairOf = (make: (n: number) => string): Pair => [make(1), make(2)];

export const DEFAULT_TEXT: Pair = ['alpha', 'bravo'];
export const DEFAULT_NUMBERS: Pair = [10, 20];

/** Common formats, each with a pattern for the names and validation messages that call for it. */
const FORMATS: { hint: RegExp; pair: Pair }[] = [
  { hint: /\barns?\b/i, pair: pairOf((n) => `arn:aws:iam::123456789012:role/made-up-${n}`) },
  { hint: /\b(json|policy)\b/i, pair: pairOf((n) => `{"Version":"2012-10-17","Id":"${n}","Statement":[]}`) },
  { hint: /\bipv6\b/i, pair: pairOf((n) => `2001:db8:${n}00::/56`) },
  { hint: /\bcidr\b/i, pair: pairOf((n) => `10.${n}.0.0/16`) },
  { hint: /\b(ip|ipv4)\b/i, pair: pairOf((n) => `10.0.0.${n}`) },
  { hint: /\b(rfc ?3339|parsing time)\b/i, pair: pairOf((n) => `210${n}-01-01T00:00:00Z`) },
  { hint: /\b(uuid|guid)\b/i, pair: pairOf((n) => `00000000-0000-4000-8000-00000000000${n}`) },
  { hint: /\b(url|uri)\b/i, pair: pairOf((n) => `https://example.invalid/${n}`) },
  { hint: /\biso ?8601\b/i, pair: pairOf((n) => `PT${n}H`) },
  { hint: /\bduration\b/i, pair: pairOf((n) => `${n}h`) },
  { hint: /\bbase64\b/i, pair: pairOf((n) => btoa(`made-up-${n}`)) },
  { hint: /\baccount id\b/i, pair: pairOf((n) => `12345678901${n}`) },
  { hint: /\b(octal|permission)\b/i, pair: ['0600', '0644'] },
  { hint: /\bpem\b/i, pair: pairOf((n) => `-----BEGIN MADE UP-----\n${n}\n-----END MADE UP-----\n`) },
  { hint: /\bregion\b/i, pair: ['us-east-1', 'us-west-2'] },
  { hint: /\b(int|integer|number|float|quantity|quantities)\b/i, pair: ['1', '2'] },
  { hint: /\b(bool|boolean)\b/i, pair: ['true', 'false'] },
];

const formatsHintedBy = (text: string): Pair[] => FORMATS.filter(({ hint }) => hint.test(text)).map(({ pair }) => pair);

/** A first guess, from the last word of an argument's name: `role_arn` holds an ARN. */
export function guessFromName(name: string): Pair {
  return formatsHintedBy(name.split('_').at(-1) ?? '')[0] ?? DEFAULT_TEXT;
}

export function listedChoices(message: string): string[] {
  const list = /(?:one of|valid values(?: are)?):?\s*\[(.*?)\]/is.exec(message)?.[1] ?? '';
  const quoted = [...list.matchAll(/"\\?"?([^"\\]*)\\?"?"/g)].map((match) => match[1] ?? '');
  return (quoted.length > 0 ? quoted : list.split(/[\s,]+/)).filter((choice) => choice !== '');
}

function numbersFrom(message: string, choices: string[]): Pair[] {
  if (choices.length > 0) return [[Number(choices[0]), Number(choices.at(-1))]];
  const range = /(?:range \(|between )(-?[\d.]+) (?:-|and) (-?[\d.]*\d)/.exec(message);
  if (range) {
    const [least, most] = [Number(range[1]), Number(range[2])];
    // The older plugin SDK cannot tell zero from absent.
    const low = least <= 0 && most >= 2 ? 1 : least;
    return [[low, Math.min(low + 1, most)]];
  }
  const least = /at least \(?(\d+)/.exec(message);
  return least ? [[Number(least[1]), Number(least[1]) + 1]] : [[1, 2]];
}

/** Values that may satisfy a validation message, the likeliest first. */
export function suggestedBy(message: string, type: 'string' | 'number'): Pair[] {
  // Conflicts between arguments are no fault of a value, and planning does not check them.
  if (/conflicts with|be specified/i.test(message)) return [];
  const choices = listedChoices(message);
  if (type === 'number') return numbersFrom(message, choices);
  const [first, last] = [choices[0], choices.at(-1)];
  if (first && last) return [[first, last]];
  // Azure's parsers print an example of the ID that they expect.
  const example = /Expected a .* ID that matched.*\s+> (\/\S+)/.exec(message)?.[1];
  if (example) return [[example, example.replace(/example-resource-group|\w+$/, '$&2')]];
  return formatsHintedBy(message.replaceAll('_', ' '));
}
