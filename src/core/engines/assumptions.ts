import { own, remember } from '../base/collections';
import type { Settings } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { Confidence } from './confidence';
import type { Action } from './decision';

/** A yes-or-no question that the inputs leave open. */
export interface Question {
  kind: 'same-value' | 'forcing' | 'stored-create-first' | 'inherited-create-first' | 'naming' | 'delete-first';
  /** The attribute or argument that it is about, if any. */
  path?: string;
  suggested: boolean;
  rationale: Rationale;
  /** No sensible reader expects the other answer, so it raises no possible difference. */
  safe?: boolean;
  settledBy?: SettlingFile;
}

/** Why that answer is suggested. */
export type Rationale =
  | { rule: 'updated-in-place' | 'new-resource' | 'deferred-read' | 'unexplained' | 'hidden-trigger' }
  | { rule: 'no-old-value' | 'shared' | 'looks-generated' | 'looks-plain' | 'new-id' | 'counter' }
  | { rule: 'not-in-catalog' | 'case-by-case' | 'flag-spreads' | 'no-sign-of-flag' | 'adopted-names' | 'feeds-module' }
  | { rule: 'explicit-name' | 'default-order' | 'unknown-in-preview' | 'usually-kept' }
  | { rule: 'built-from'; paths: string[] }
  | { rule: 'seen-on-others'; action: Action };

export type SettlingFile = 'state-after' | 'binary-plan' | 'pulumi-state' | 'catalog';

export interface Asked extends Question, Confidence {
  answer: boolean;
  subjects: ReadonlySet<InstanceId>;
}

/** By id. */
export type Questions = ReadonlyMap<string, Asked>;

/** Answers every open question towards fewer replacements on Pulumi, or towards more. */
export type Lean = 'spare' | 'replace';

/** The questions of one stage, after those of the stages before it. Every guess that can be flipped is asked here. */
export class Assumptions {
  private readonly questions = new Map<string, Asked & { subjects: Set<InstanceId> }>();
  readonly asked: Questions = this.questions;

  constructor(
    private readonly answers: Settings['guesses'],
    earlier?: Questions,
    private readonly lean?: Lean,
  ) {
    earlier?.forEach((asked, id) => this.questions.set(id, { ...asked, subjects: new Set(asked.subjects) }));
  }

  ask(id: string, subject: InstanceId, question: () => Question): Asked {
    const asked = remember(this.questions, id, () => {
      const made = question();
      const answer = (this.lean && leaning(made, this.lean)) ?? answerTo(id, made, this.answers);
      return { ...made, answer, subjects: new Set<InstanceId>(), basis: 'assumed' as const, guesses: [id] };
    });
    asked.subjects.add(subject);
    return asked;
  }
}

/** The reader's answer, or else ours. */
export function answerTo(id: string, { suggested }: Question, answers: Settings['guesses']): boolean {
  return own(answers, id) ?? suggested;
}

export function leaning({ kind, safe }: Question, lean: Lean): boolean | undefined {
  if (safe) return undefined;
  if (kind === 'same-value' || kind === 'inherited-create-first') return lean === 'spare';
  return kind === 'forcing' ? lean === 'replace' : undefined;
}
