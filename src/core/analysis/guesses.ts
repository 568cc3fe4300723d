/** Lists the guesses that the prediction rests on. */
import type { Asked } from '../engines/assumptions';
import { blockOf } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at, pushTo, unique } from '../base/collections';
import { listInWords } from '../base/words';
import type { Divergence, Guess, Prediction } from './analysis';
import { nameOf } from '../describe/wording';

function subjectOf(model: Model, { subjects, kind }: Asked): string {
  const [first = 0] = subjects;
  if (kind === 'forcing') return blockOf(model, first).type;
  return subjects.size > 1 ? blockOf(model, first).address : nameOf(model, first);
}

function questionOf(model: Model, asked: Asked): string {
  const subject = subjectOf(model, asked);
  switch (asked.kind) {
    case 'same-value':
      return `Does ${asked.topic} of ${subject} come back the same?`;
    case 'forcing':
      return `Does a change to ${asked.topic} replace a ${subject}?`;
    case 'stored-create-first':
      return `Did ${subject} have create_before_destroy when it was last applied?`;
    case 'naming':
      return 'Does the SDK program set each name explicitly?';
  }
}

function answerInWords(model: Model, asked: Asked, answer: boolean): string {
  const subject = subjectOf(model, asked);
  switch (asked.kind) {
    case 'same-value':
      return `${asked.topic} of ${subject} ${answer ? 'comes back the same' : 'changes'}`;
    case 'forcing':
      return `${asked.topic} ${answer ? 'forces' : 'does not force'} replacement of ${subject}`;
    case 'stored-create-first':
      return `${subject} was ${answer ? 'create-first' : 'delete-first'}`;
    case 'naming':
      return answer ? 'names are explicit' : 'names are automatic';
  }
}

/** A clause to follow "if": the answers given, or with `flipped` their opposites. Guesses that nobody doubts are left out. */
export function conditionOf(
  model: Model,
  asked: ReadonlyMap<string, Asked>,
  guesses: readonly string[],
  flipped = false,
): string | null {
  const doubtful = guesses.flatMap((id) => asked.get(id) ?? []).filter(({ safe }) => !safe);
  const clauses = unique(doubtful.map((one) => answerInWords(model, one, one.answer !== flipped)));
  if (clauses.length > 2)
    return `${at(clauses, 0)} and ${clauses.length - 1} other guesses ${flipped ? 'are wrong' : 'hold'}`;
  return clauses.length ? listInWords(clauses) : null;
}

/** Those that decide a difference come first, then those that could make one, then the rest by their reach. */
export function listGuesses(
  { model, runs, settings }: Prediction,
  asked: ReadonlyMap<string, Asked>,
  divergences: Divergence[],
): Guess[] {
  const affected = new Map<string, InstanceId[]>();
  for (const { decisions } of [runs.opentofu, runs.pulumi])
    decisions.forEach(({ guesses }, id) => guesses.forEach((guess) => pushTo(affected, guess, id)));
  const weights = new Map<string, number>();
  for (const { kind, guesses, instances } of divergences) {
    for (const guess of kind === 'order' ? [] : guesses) {
      weights.set(guess, Math.max(weights.get(guess) ?? 0, kind === 'outcome' ? 3 : 2));
      for (const id of instances) pushTo(affected, guess, id);
    }
  }
  const guesses = [...asked].flatMap(([id, one]): Guess | [] => {
    const ordersItself = one.kind === 'stored-create-first' || one.kind === 'naming';
    const affects = unique(affected.get(id) ?? (ordersItself ? one.subjects : []));
    // One that the reader has answered stays, so that it can be flipped back.
    if (!affects.length && !Object.hasOwn(settings.guesses, id)) return [];
    if (!weights.has(id)) weights.set(id, one.safe ? 0 : 1);
    const { kind, answer, suggested, why, settledBy } = one;
    return {
      id,
      kind,
      question: questionOf(model, one),
      answer,
      suggested,
      why,
      subjects: [...one.subjects],
      affects,
      settledBy,
    };
  });
  const weightOf = ({ id }: Guess): number => weights.get(id) ?? 0;
  return guesses.toSorted((a, b) => weightOf(b) - weightOf(a) || b.affects.length - a.affects.length);
}
