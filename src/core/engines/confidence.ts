import type { Basis, Confidence } from './run';

export const KNOWN: Confidence = { basis: 'known', guesses: [] };
export const OBSERVED: Confidence = { basis: 'observed', guesses: [] };
export const ASSUMED: Confidence = { basis: 'assumed', guesses: [] };

/** Enough for a reader to act on, and keeps a long chain linear. */
const MOST_GUESSES = 12;
const PREVAILING: Record<Basis, number> = { known: 0, observed: 1, assumed: 2 };

/** The grounds of a conclusion that needs both. One guess makes it a guess. */
export function combine(one: Confidence, other: Confidence): Confidence {
  const basis = PREVAILING[one.basis] >= PREVAILING[other.basis] ? one.basis : other.basis;
  if (!other.guesses.length) return basis === one.basis ? one : { basis, guesses: one.guesses };
  if (!one.guesses.length) return basis === other.basis ? other : { basis, guesses: other.guesses };
  return { basis, guesses: [...new Set([...one.guesses, ...other.guesses])].slice(0, MOST_GUESSES) };
}

export function confidenceOf({ basis, guesses }: Confidence): Confidence {
  return { basis, guesses };
}
