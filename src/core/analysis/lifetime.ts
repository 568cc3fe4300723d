/** When an instance's old and new object exist. */
import { at } from '../base/collections';
import { tookEffect, type Run, type Step, type StepIndex } from '../engines/run';
import type { InstanceId } from '../model/stack';

export interface Span {
  from: number;
  /** Null when the run ends that way. */
  to: number | null;
}

function completedAt(step: Step | undefined): number | null {
  return step && tookEffect(step) ? step.end : null;
}

function stepsOf(run: Run, id: InstanceId): { create?: Step; remove?: Step } | null {
  const { action, apply, remove } = at(run.decisions, id);
  return action === 'replace' ? { create: run.steps[apply ?? -1], remove: run.steps[remove ?? -1] } : null;
}

/** From the start of a replacement's delete until its create has ended. */
export function absenceOf(run: Run, id: InstanceId): Span | null {
  const { create, remove } = stepsOf(run, id) ?? {};
  if (remove?.start == null || remove.failed || remove.op === 'forget') return null;
  const to = completedAt(create);
  return to === null || to > remove.start ? { from: remove.start, to } : null;
}

/** From the end of a replacement's create until its old object is gone. */
export function overlapOf(run: Run, id: InstanceId): Span | null {
  const steps = stepsOf(run, id);
  const [from, to] = [completedAt(steps?.create), completedAt(steps?.remove)];
  return from !== null && (to === null || to > from) ? { from, to } : null;
}

export function aftermathOf(run: Run): Aftermath | null {
  const stepsWhere = (test: (step: Step) => boolean): StepIndex[] =>
    run.steps.flatMap((step, index) => (step.op !== 'join' && test(step) ? index : []));
  const failed = stepsWhere((step) => step.failed);
  if (!failed.length) return null;
  const instances = [...run.decisions.keys()];
  return {
    failed,
    neverStarted: stepsWhere(({ start }) => start === null),
    missing: instances.filter((id) => absenceOf(run, id)?.to === null),
    doubled: instances.filter((id) => overlapOf(run, id)?.to === null),
  };
}

/** What a failed run leaves behind. */
export interface Aftermath {
  failed: StepIndex[];
  neverStarted: StepIndex[];
  /** Deleted and not created again. */
  missing: InstanceId[];
  /** The new object exists beside the old one, which is deposed, or on Pulumi marked for deletion. */
  doubled: InstanceId[];
}

/** What lengthens a gap: the chain of last waits from the create back to the delete, the slowest steps first. */
export function stepsLengtheningGap(run: Run, id: InstanceId): Step[] {
  const { create, remove } = stepsOf(run, id) ?? {};
  const lastWaitOf = ({ waits }: Step): Step | undefined =>
    waits
      .map(({ on }) => at(run.steps, on))
      .reduce<Step | undefined>((last, step) => (last && (last.end ?? 0) >= (step.end ?? 0) ? last : step), undefined);
  const chain: Step[] = [];
  for (let step = create && lastWaitOf(create); step && (step.end ?? 0) > (remove?.end ?? 0); step = lastWaitOf(step)) {
    if (step.op !== 'join') chain.push(step);
  }
  const length = ({ start, end }: Step): number => (end ?? 0) - (start ?? 0);
  return chain.toSorted((a, b) => length(b) - length(a));
}
