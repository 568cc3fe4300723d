import { unique } from '../base/collections';
import type { PlannedInstance } from '../model/plan';

/** `observed`: a state or log proves it. `known`: the plan, sources or catalog decide it. `assumed`: a guess. */
export type Basis = 'observed' | 'known' | 'assumed';

export interface Confidence {
  basis: Basis;
  /** Ids of the guesses that it rests on. */
  guesses: readonly string[];
}

export const KNOWN: Confidence = { basis: 'known', guesses: [] };
export const OBSERVED: Confidence = { basis: 'observed', guesses: [] };
export const ASSUMED: Confidence = { basis: 'assumed', guesses: [] };

/** A given plan is known. One that our planner made is as sure as the files let it be. */
export function confidenceIn({ guesses }: PlannedInstance): Confidence {
  return guesses ? { basis: 'assumed', guesses } : KNOWN;
}

/** Enough for a reader to act on, and keeps a long chain linear. */
const MOST_GUESSES = 12;

/** The confidence in a conclusion that needs both. One guess makes it a guess. */
export function combine(one: Confidence, other: Confidence): Confidence {
  if (one.guesses.length || other.guesses.length) {
    const guesses =
      !other.guesses.length || other.guesses === one.guesses
        ? one.guesses
        : !one.guesses.length
          ? other.guesses
          : unique([...one.guesses, ...other.guesses]).slice(0, MOST_GUESSES);
    return { basis: 'assumed', guesses };
  }
  if (one.basis === 'assumed' || other.basis === 'assumed') return ASSUMED;
  return one.basis === 'observed' || other.basis === 'observed' ? OBSERVED : KNOWN;
}
