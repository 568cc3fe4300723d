import type { Basis, Grounds } from './run';

export const KNOWN: Grounds = { basis: 'known', guesses: [] };
export const OBSERVED: Grounds = { basis: 'observed', guesses: [] };
export const ASSUMED: Grounds = { basis: 'assumed', guesses: [] };

/** Enough for a reader to act on, and keeps a long chain linear. */
const MOST_GUESSES = 12;
const PREVAILING: Record<Basis, number> = { known: 0, observed: 1, assumed: 2 };

/** The grounds of a conclusion that needs both. One guess makes it a guess. */
export function both(one: Grounds, other: Grounds): Grounds {
  const basis = PREVAILING[one.basis] >= PREVAILING[other.basis] ? one.basis : other.basis;
  if (!other.guesses.length) return basis === one.basis ? one : { basis, guesses: one.guesses };
  if (!one.guesses.length) return basis === other.basis ? other : { basis, guesses: other.guesses };
  return { basis, guesses: [...new Set([...one.guesses, ...other.guesses])].slice(0, MOST_GUESSES) };
}

export function groundsOf({ basis, guesses }: Grounds): Grounds {
  return { basis, guesses };
}
