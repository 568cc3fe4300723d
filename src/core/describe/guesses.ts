import type { GuessResult } from '../analysis/guesses';
import { at, unique } from '../base/collections';
import { listInWords } from '../base/words';
import type { Asked, Questions, SettlingFile } from '../engines/assumptions';
import { blockOf, nameOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import { byCount } from './wording';

export interface Guess extends Pick<GuessResult, 'id' | 'kind' | 'answer' | 'suggested' | 'affects'> {
  /** "Does token of lab_thing.a come back the same?" */
  question: string;
  /** Why Planwalk suggests its answer. */
  why: string;
  subjects: InstanceId[];
  settledBy?: FileAdvice;
}

export interface FileAdvice {
  /** "the state after the apply" */
  file: string;
  command?: string;
}

export const ADVICE: Record<SettlingFile, FileAdvice> = {
  'state-after': { file: 'the state after the apply', command: 'tofu show -json > after-state.json' },
  'binary-plan': { file: 'the binary plan', command: 'tofu plan -out=tfplan' },
  'pulumi-state': { file: 'a Pulumi stack export', command: 'pulumi stack export > pulumi-state.json' },
  catalog: { file: 'a catalog file that lists the type’s forcing arguments' },
};

export function describeGuess(model: Model, guess: GuessResult): Guess {
  const { id, kind, answer, suggested, affects, subjects, settledBy } = guess;
  const { question } = wordsFor(model, guess);
  return {
    id,
    kind,
    question,
    answer,
    suggested,
    why: rationaleOf(model, guess),
    subjects: [...subjects],
    affects,
    settledBy: settledBy && ADVICE[settledBy],
  };
}

function wordsFor(
  model: Model,
  { kind, path, rationale, subjects }: Asked,
): { question: string; yes: string; no: string } {
  const [first = 0] = subjects;
  const { type, address } = blockOf(model, first);
  const subject = subjects.size > 1 ? address : nameOf(model, first);
  switch (kind) {
    case 'same-value': {
      const value = `${path ?? (rationale.rule === 'deferred-read' ? 'the result' : 'the replace_triggered_by value')} of ${subject}`;
      return {
        question: `Does ${value} come back the same?`,
        yes: `${value} comes back the same`,
        no: `${value} changes`,
      };
    }
    case 'forcing':
      return {
        question: `Does a change to ${path} replace a ${type}?`,
        yes: `${path} forces replacement of ${type}`,
        no: `${path} does not force replacement of ${type}`,
      };
    case 'stored-create-first':
      return {
        question: `Did ${subject} have create_before_destroy when it was last applied?`,
        yes: `${subject} was create-first`,
        no: `${subject} was delete-first`,
      };
    case 'naming':
      return {
        question: 'Does the SDK program set each name explicitly?',
        yes: 'names are explicit',
        no: 'names are automatic',
      };
  }
}

const RATIONALES = {
  rebuilt: 'It is built from a value that changes.',
  'updated-in-place': 'An update in place leaves most computed values as they were.',
  'new-resource': 'The resource is new, so its value is taken to differ from the one that its readers held.',
  'deferred-read': 'It is only read later, with arguments that do not change.',
  unexplained: 'It is unknown in the plan, and the inputs do not show what makes it so.',
  'hidden-trigger':
    'Plan JSON does not show the trigger. It is taken to name a whole resource, which differs after any change.',
  'no-old-value': 'It has no old value to go by.',
  'looks-generated': 'Its old value looks generated.',
  'looks-plain': 'Its old value is plain words, with nothing that looks generated.',
  'new-id': 'A new object usually gets a new id.',
  'case-by-case': 'The provider decides case by case, and the plan does not say.',
  'flag-spreads': 'It shares its block with a create-first resource, or one depends on it.',
  'no-sign-of-flag':
    'Nothing in the plan points to create_before_destroy, and plan JSON does not carry the stored flag.',
  'adopted-names':
    'A program that adopts these resources keeps their names, and an explicit name makes a replacement delete-first. With automatic names it is create-first, and the name changes.',
};

function rationaleOf(model: Model, { rationale, path, suggested, subjects: [first = 0] }: Asked): string {
  const { type } = blockOf(model, first);
  switch (rationale.rule) {
    case 'not-in-catalog':
      return `The catalog does not describe ${type}, and the plan does not say.`;
    case 'shared':
      return `A resource that it depends on has the same ${path}, which does not change.`;
    case 'built-from':
      return `It is built from ${listInWords(rationale.paths)}, which ${byCount(rationale.paths, 'does', 'do')} not change.`;
    case 'seen-on-others':
      return `In the state after the apply it ${suggested ? 'survived on another' : 'changed on every'} ${type} that was ${rationale.action}d.`;
    default:
      return RATIONALES[rationale.rule];
  }
}

/** A clause to follow "if": the answers given, or with `flipped` their opposites. Guesses that nobody doubts are left out. */
export function conditionOf(
  model: Model,
  asked: Questions,
  guesses: readonly string[],
  flipped = false,
): string | null {
  const doubtful = guesses.flatMap((id) => asked.get(id) ?? []).filter(({ safe }) => !safe);
  const clauses = unique(doubtful.map((one) => wordsFor(model, one)[one.answer === flipped ? 'no' : 'yes']));
  if (clauses.length > 2)
    return `${at(clauses, 0)} and ${clauses.length - 1} other guesses ${flipped ? 'are wrong' : 'hold'}`;
  return clauses.length ? listInWords(clauses) : null;
}
