import type { GuessResult } from '../analysis/guesses';
import type { Prediction } from '../analysis/predict';
import { at, unique } from '../base/collections';
import { listInWords } from '../base/words';
import type { Asked, Questions, SettlingFile } from '../engines/assumptions';
import { blockOf, propertyOf, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import { SOME_OUTPUT, type InstanceId } from '../model/stack';
import { byCount, typeTitle } from './wording';

export interface Guess extends Pick<GuessResult, 'id' | 'kind' | 'answer' | 'suggested' | 'affects'> {
  /** "Does token of lab_thing.a keep its value?" */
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
  { kind, path: asked, rationale, subjects, guesses: [id = ''] }: Asked,
): { question: string; yes: string; no: string } {
  const [first = 0] = subjects;
  const [type, { address }] = [typeTitle(model, first), blockOf(model, first)];
  const path = asked === SOME_OUTPUT ? 'the output that is read' : asked && propertyOf(model, first, asked);
  const subject = subjects.size > 1 ? address : titleOf(model, first);
  switch (kind) {
    case 'same-value': {
      if (path == null && rationale.rule === 'deferred-read')
        return {
          question: `Does ${subject} return the same as before?`,
          yes: `${subject} returns the same`,
          no: `${subject} returns something else`,
        };
      if (path == null)
        return {
          question: `Does what ${subject} names in replace_triggered_by keep its value?`,
          yes: `the trigger of ${subject} keeps its value`,
          no: `the trigger of ${subject} changes`,
        };
      const value = `${path} of ${subject}`;
      // One attribute can be asked about in several situations, each with an answer of its own.
      const when = id.endsWith(':update') ? ' in an update' : '';
      return {
        question: `Does ${value} keep its value${when}?`,
        yes: `${value} keeps its value${when}`,
        no: `${value} changes${when}`,
      };
    }
    case 'forcing':
      return {
        question: `Does a change to ${path} force replacement of ${type}?`,
        yes: `${path} forces replacement of ${type}`,
        no: `${path} does not force replacement of ${type}`,
      };
    case 'stored-create-first':
      return {
        question: `Did ${subject} have create_before_destroy when it was last applied?`,
        yes: `${subject} had create_before_destroy`,
        no: `${subject} had no create_before_destroy`,
      };
    case 'delete-first':
      return {
        question: `Is ${subject} destroyed before its replacement is created?`,
        yes: `${subject} is destroyed first`,
        no: `${subject} is created first`,
      };
    case 'inherited-create-first':
      return {
        question: `Does a module that uses ${subject} set create_before_destroy?`,
        yes: `a module that uses ${subject} sets create_before_destroy`,
        no: `no module that uses ${subject} sets create_before_destroy`,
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
  'updated-in-place': 'An update leaves most computed values as they were.',
  counter: 'A version, counter or time moves on with each update.',
  'new-resource': 'The resource is new.',
  'deferred-read': 'It is read later, with the same arguments.',
  unexplained: 'It is known after apply, and the files do not show why.',
  'hidden-trigger': 'Plan JSON hides the trigger. It is taken to name a whole resource.',
  'usually-kept': 'It usually follows from the object’s name or place, and those stay the same.',
  'no-old-value': 'It has no old value to go by.',
  'looks-generated': 'Its old value looks generated.',
  'looks-plain': 'Its old value does not look generated.',
  'new-id': 'A new object usually gets a new id.',
  'case-by-case': 'The provider decides case by case, and the plan does not say.',
  'flag-spreads': 'Its block, or one that depends on it, has create_before_destroy.',
  'no-sign-of-flag': 'Nothing in the plan points to it.',
  'explicit-name':
    'Its name is explicit, so the provider usually asks for that. Pulumi does not save deleteBeforeReplace.',
  'default-order': 'Pulumi creates first by default, and does not save deleteBeforeReplace.',
  'unknown-in-preview': 'It is unknown in the preview, but reads nothing that changes.',
  'feeds-module': 'On Pulumi the flag spreads to all that a module’s arguments read. Plan JSON does not show the flag.',
  'adopted-names': 'Adopted resources keep their names. Pulumi then destroys before it creates.',
};

function rationaleOf(model: Model, { rationale, path, suggested, subjects: [first = 0] }: Asked): string {
  const type = typeTitle(model, first);
  const named = (one = ''): string => propertyOf(model, first, one);
  switch (rationale.rule) {
    case 'not-in-catalog':
      return `The catalog does not describe ${type}, and the plan does not say.`;
    case 'shared':
      return `A dependency has the same ${named(path)}, and keeps it.`;
    case 'built-from':
      return `It is built from ${listInWords(rationale.paths.map(named))}, which ${byCount(rationale.paths, 'does', 'do')} not change.`;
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

/** ", if …", or nothing where no guess is in doubt. */
export function proviso({ model, asked }: Pick<Prediction, 'model' | 'asked'>, guesses: readonly string[]): string {
  const condition = conditionOf(model, asked, guesses);
  return condition ? `, if ${condition}` : '';
}
