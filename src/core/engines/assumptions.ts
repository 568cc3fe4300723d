import type { FileAdvice, Guess } from '../analysis/analysis';
import type { InstanceId } from '../model/model';
import { own, remember } from '../base/collections';
import type { Confidence } from './run';

export interface Question {
  kind: Guess['kind'];
  /** What it is about: an attribute, an argument, or nothing more than the subjects. */
  topic: string;
  suggested: boolean;
  why: string;
  /** No sensible reader expects the other answer, so it raises no possible difference. */
  safe?: boolean;
  settledBy?: FileAdvice;
}

export interface Asked extends Question {
  answer: boolean;
  subjects: Set<InstanceId>;
  confidence: Confidence;
}

/** Answers every open question towards fewer replacements on Pulumi, or towards more. */
export type Lean = 'spare' | 'replace';

/** Every guess that the engines make goes through here, so that none goes unlabelled. */
export class Assumptions {
  readonly asked = new Map<string, Asked>();

  constructor(
    private readonly answers: Record<string, boolean>,
    private readonly lean?: Lean,
  ) {}

  ask(id: string, subject: InstanceId, question: () => Question): Asked {
    const asked = remember(this.asked, id, () => {
      const made = question();
      const chosen = own(this.answers, id) ?? made.suggested;
      const answer = this.lean ? (leaning(made, this.lean) ?? chosen) : chosen;
      return {
        ...made,
        answer,
        subjects: new Set<InstanceId>(),
        confidence: { basis: 'assumed' as const, guesses: [id] },
      };
    });
    asked.subjects.add(subject);
    return asked;
  }

  /** Whether leaning that way would change any answer given so far. */
  wouldChange(lean: Lean): boolean {
    return [...this.asked.values()].some((asked) => (leaning(asked, lean) ?? asked.answer) !== asked.answer);
  }
}

function leaning({ kind, safe }: Question, lean: Lean): boolean | undefined {
  if (safe) return undefined;
  if (kind === 'same-value') return lean === 'spare';
  return kind === 'forcing' ? lean === 'replace' : undefined;
}

export const ADVICE = {
  afterState: { file: 'the state after the apply', command: 'tofu show -json > after-state.json' },
  binaryPlan: { file: 'the binary plan', command: 'tofu plan -out=tfplan' },
  stackExport: { file: 'a Pulumi stack export', command: 'pulumi stack export > pulumi-state.json' },
  catalog: { file: 'a catalog file that lists the type’s forcing arguments' },
} satisfies Record<string, FileAdvice>;
