import { causeGroups, unique, type Analysis } from '../../src/core/api';
import { guessView, type GuessView } from '../lists/queries';
import type { WorkerState } from '../worker/state';

/** What stands beside the headline. */
export interface HeadlineContext {
  /** The guess that matters most to it, and how many others it rests on. */
  guess: GuessView | null;
  otherGuesses: number;
  /** The cause of the most changes. */
  cause: { id: string; title: string; summary: string } | null;
  otherCauses: number;
  highFindings: number;
}

export const shellQueries = {
  headlineContext({ analysis }: WorkerState): HeadlineContext {
    const guesses = headlineGuesses(analysis);
    const causes = analysis.model.plan ? causeGroups(analysis) : [];
    const [cause] = causes.toSorted((a, b) => b.instances.length - a.instances.length);
    // Among many changes that each stand alone, none is the main one.
    const stands = cause !== undefined && (cause.instances.length > 1 || causes.length === 1);
    return {
      guess: guesses[0] ? guessView(guesses[0]) : null,
      otherGuesses: Math.max(0, guesses.length - 1),
      cause: stands ? { id: cause.id, title: cause.title, summary: cause.summary } : null,
      otherCauses: stands ? causes.length - 1 : 0,
      highFindings: analysis.findings.filter(({ severity }) => severity === 'high').length,
    };
  },
};

/** A flipped guess comes first, so that its switch stays where the reader clicked it. One that nobody doubts is left out. */
function headlineGuesses({ guesses, headline, verdict, asked }: Analysis): Analysis['guesses'] {
  const doubtful = guesses.filter(({ id }) => !asked.get(id)?.safe);
  return unique([
    ...guesses.filter(({ answer, suggested }) => answer !== suggested),
    ...[headline, verdict].flatMap((claim) => doubtful.filter(({ id }) => claim.guesses.includes(id))),
  ]);
}
