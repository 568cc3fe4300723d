/** When an instance's old and new object exist. */
import { at } from '../base/collections';
import { stepsOf, tookEffect, type Run, type Step, type StepIndex } from '../engines/run';
import type { InstanceId } from '../model/stack';

export interface Span {
  from: number;
  /** Null when the run ends that way. */
  to: number | null;
}

function completedAt(step: Step | undefined): number | null {
  return step && tookEffect(step) ? step.end : null;
}

const replacementOf = (run: Run, id: InstanceId): ReturnType<typeof stepsOf> =>
  at(run.decisions, id).action === 'replace' ? stepsOf(run, id) : {};

/** From the start of a replacement's delete until its create has ended. */
export function absenceOf(run: Run, id: InstanceId): Span | null {
  const { apply, remove } = replacementOf(run, id);
  if (remove?.start == null || remove.failed || remove.op === 'forget') return null;
  const to = completedAt(apply);
  return to === null || to > remove.start ? { from: remove.start, to } : null;
}

/** From the end of a replacement's create until its old object is gone. */
export function overlapOf(run: Run, id: InstanceId): Span | null {
  const { apply, remove } = replacementOf(run, id);
  const [from, to] = [completedAt(apply), completedAt(remove)];
  return from !== null && (to === null || to > from) ? { from, to } : null;
}

export function aftermathOf(run: Run): Aftermath {
  if (!run.steps.some(({ failed }) => failed)) return { neverStarted: [], doubled: [] };
  return {
    neverStarted: run.steps.flatMap(({ op, start }, index) => (op !== 'join' && start === null ? index : [])),
    doubled: [...run.decisions.keys()].filter((id) => overlapOf(run, id)?.to === null),
  };
}

/** What a failed run leaves behind. */
export interface Aftermath {
  neverStarted: StepIndex[];
  /** The new object exists beside the old one, which is deposed, or on Pulumi marked for deletion. */
  doubled: InstanceId[];
}
