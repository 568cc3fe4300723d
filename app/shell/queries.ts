import {
  aftermathOf,
  at,
  causeGroups,
  explainCycle,
  shownRun,
  unique,
  type Analysis,
  type InstanceId,
  type Side,
} from '../../src/core/api';
import { guessView, type GuessView } from '../lists/queries';
import { stepRefOf, type StepRef } from '../worker/resources';
import type { WorkerState } from '../worker/state';

/** What stands beside the verdict. */
export interface VerdictContext {
  /** The guess that matters most to it, and how many others it rests on. */
  guess: GuessView | null;
  otherGuesses: number;
  /** The cause of the most changes. */
  cause: { id: string; title: string; summary: string } | null;
  otherCauses: number;
  highFindings: number;
}

/** Where one engine does not get to the end. */
export interface RunFailure {
  side: Side;
  label: string;
  recorded: boolean;
  stop: { failed: StepRef[]; stepsNotStarted: number; left: Record<Leftover, InstanceId[]> } | null;
  cycle: { step: StepRef; waitsFor: StepRef; why: string }[];
}

export type Leftover = 'notStarted' | 'missing' | 'doubled';

export const shellQueries = {
  verdictContext({ analysis }: WorkerState): VerdictContext {
    const guesses = verdictGuesses(analysis);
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

  runFailures: ({ analysis }: WorkerState): RunFailure[] =>
    analysis.sides.map((side) => failureOn(analysis, side)).filter(({ stop, cycle }) => stop || cycle.length > 0),
};

/** A flipped guess comes first, so that its switch stays where the reader clicked it. */
function verdictGuesses({ guesses, verdict }: Analysis): Analysis['guesses'] {
  return unique([
    ...guesses.filter(({ answer, suggested }) => answer !== suggested),
    ...guesses.filter(({ id }) => verdict.guesses?.includes(id)),
  ]);
}

function failureOn(analysis: Analysis, side: Side): RunFailure {
  const run = shownRun(analysis, side);
  const refTo = (index: number): StepRef => stepRefOf(analysis.model, side, at(run.steps, index));
  const aftermath = run.cycle ? null : aftermathOf(run);
  return {
    side,
    label: run.label,
    recorded: run.recorded,
    stop: aftermath && {
      failed: aftermath.failed.map(refTo),
      stepsNotStarted: aftermath.neverStarted.length,
      left: {
        notStarted: unique(aftermath.neverStarted.flatMap((index) => at(run.steps, index).instance ?? [])),
        missing: aftermath.missing,
        doubled: aftermath.doubled,
      },
    },
    cycle: (run.cycle ? explainCycle(run) : []).map(({ step, waitsFor, why }) => ({
      step: refTo(step),
      waitsFor: refTo(waitsFor),
      why,
    })),
  };
}
