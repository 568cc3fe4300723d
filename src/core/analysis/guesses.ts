import { pushTo, remember, unique } from '../base/collections';
import type { Asked } from '../engines/assumptions';
import type { InstanceId } from '../model/stack';
import type { OutcomeResult, PossibleOutcomes } from './divergences';
import type { Prediction } from './predict';

/** A question that the prediction rests on. The reader answers it through `Settings.guesses`. */
export interface GuessResult extends Asked {
  id: string;
  /** The instances whose action rests on the answer. */
  affects: InstanceId[];
}

/** Those that decide a difference come first, then those that could make one, then the rest by their reach. */
export function listGuesses(
  { runs, sides, settings }: Prediction,
  outcomes: OutcomeResult[],
  possible: PossibleOutcomes,
): GuessResult[] {
  const affected = new Map<string, InstanceId[]>();
  for (const side of sides)
    runs[side].decisions.forEach(({ guesses }, id) => guesses.forEach((guess) => pushTo(affected, guess, id)));
  const weights = new Map<string, number>();
  for (const { kind, guesses, instances } of [...outcomes, ...possible.outcomes]) {
    for (const guess of guesses) {
      remember(weights, guess, () => (kind === 'outcome' ? 3 : 2));
      for (const id of instances) pushTo(affected, guess, id);
    }
  }
  const guesses = [...possible.asked].flatMap(([id, asked]) => {
    const ordersItself = asked.kind === 'stored-create-first' || asked.kind === 'naming';
    const affects = unique(affected.get(id) ?? (ordersItself ? asked.subjects : []));
    // One that the reader has answered stays, so that it can be flipped back.
    return affects.length || Object.hasOwn(settings.guesses, id) ? { ...asked, id, affects } : [];
  });
  const weightOf = ({ id, safe }: GuessResult): number => weights.get(id) ?? (safe ? 0 : 1);
  return guesses.sort((a, b) => weightOf(b) - weightOf(a) || b.affects.length - a.affects.length);
}
