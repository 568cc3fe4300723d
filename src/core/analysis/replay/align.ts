/** Lays a log over a predicted run, and works out what became of each predicted step. */
import { at, groupBy } from '../../base/collections';
import { reach } from '../../base/graph';
import type { Certainty, Run, Step, StepIndex } from '../../engines/run';
import type { Model } from '../../model/model';
import { stepIdOf, type RecordedOperation, type RecordedRun } from '../../model/recordings';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { boundTo } from '../order';

/**
 * `silent` steps took place but are not in the log, as a forget never is. `skipped` ones proved needless.
 * A join is `silent` once all before it has ended, and `pending` otherwise.
 */
type Status = 'logged' | 'silent' | 'skipped' | 'pending';

/** The last to end of the steps that something waits for. Its turn is infinite if it never ended well. */
export interface Gate {
  turn: number;
  step: StepIndex;
}

export interface Entry {
  /** As predicted, or made up for an operation that was not. */
  step: Step;
  status: Status;
  operation: RecordedOperation | undefined;
  /** Counting only the waits that are at least this certain. */
  gates: Record<Certainty, Gate | null>;
}

const AT_LEAST: Record<Certainty, Certainty[]> = {
  guaranteed: ['guaranteed', 'inferred', 'chance'],
  inferred: ['inferred', 'chance'],
  chance: ['chance'],
};

/** The gate that a wait on this entry sets. Joins and steps that left no trace pass on their own. */
export function gateBehind(entries: Entry[], index: StepIndex, certainty: Certainty): Gate | null {
  const { step, status, operation, gates } = at(entries, index);
  if (operation) return { step: index, turn: operation.failed ? Infinity : (operation.endTurn ?? Infinity) };
  return status === 'pending' && step.op !== 'join' ? { step: index, turn: Infinity } : gates[certainty];
}

function gatesOf(entries: Entry[], step: Step): Entry['gates'] {
  const gates: Entry['gates'] = { guaranteed: null, inferred: null, chance: null };
  for (const wait of step.waits) {
    for (const certainty of AT_LEAST[wait.certainty]) {
      const gate = gateBehind(entries, wait.on, certainty);
      if (gate && gate.turn > (gates[certainty]?.turn ?? -1)) gates[certainty] = gate;
    }
  }
  return gates;
}

interface Evidence {
  side: Side;
  log: RecordedRun;
  operationsOn: Map<InstanceId, RecordedOperation[]>;
  kept: Set<InstanceId>;
  /** The steps that a logged one waits for, however indirectly. */
  passed: Set<StepIndex>;
  /** The errors are those of the failed steps, so OpenTofu went on with all that those did not block. */
  wentOn: boolean;
}

function statusOfUnlogged({ op, instance }: Step, index: StepIndex, blocked: boolean, evidence: Evidence): Status {
  const { side, log, passed } = evidence;
  const leavesNoTrace = op === 'join' || op === 'forget' || (op === 'read' && side === 'pulumi');
  if (leavesNoTrace || instance === null) return blocked && log.status !== 'succeeded' ? 'pending' : 'silent';
  if (log.startsLate && (log.status === 'succeeded' || passed.has(index))) return 'silent';
  if (log.status === 'succeeded') return 'skipped';
  const logged = evidence.operationsOn.get(instance) ?? [];
  const didOtherwise = logged.some((other) => (other.op === 'update') !== (op === 'update'));
  if (didOtherwise || (logged.length === 0 && evidence.kept.has(instance))) return 'skipped';
  // An update whose unknown values turn out unchanged is dropped without a word.
  const reached = passed.has(index) || (evidence.wentOn && !blocked);
  return op === 'update' && side === 'opentofu' && reached ? 'skipped' : 'pending';
}

/** A step whose last line is lost has ended if one that must wait for it has started. */
export function withLostEnds(model: Model, { steps, cycle }: Run, log: RecordedRun): RecordedRun {
  if (cycle || log.operations.every(({ end }) => end !== null)) return log;
  const logged = new Map(log.operations.map((operation) => [stepIdOf(model, operation), operation]));
  const firstAfter = new Map<string, RecordedOperation>();
  for (const { id, waits } of steps.toReversed()) {
    const witness = logged.get(id) ?? firstAfter.get(id);
    for (const { on, certainty } of waits) {
      const earlier = at(steps, on).id;
      const isFirst = witness && witness.startTurn < (firstAfter.get(earlier)?.startTurn ?? Infinity);
      if (isFirst && certainty === 'guaranteed') firstAfter.set(earlier, witness);
    }
  }
  const operations = log.operations.map((operation): RecordedOperation => {
    const next = operation.end === null && firstAfter.get(stepIdOf(model, operation));
    if (!next || next.startTurn < operation.startTurn) return operation;
    return { ...operation, end: next.start, endTurn: next.startTurn - 0.5, endEstimated: true };
  });
  return { ...log, operations };
}

export function align(model: Model, side: Side, predicted: Run, log: RecordedRun): Entry[] {
  const unmatched = new Map(log.operations.map((operation) => [stepIdOf(model, operation), operation]));
  // The steps of a cyclic run are in no order, and its waits evidently do not hold.
  const steps = predicted.cycle ? predicted.steps.map((step) => ({ ...step, waits: [] })) : predicted.steps;
  const evidence: Evidence = {
    side,
    log,
    operationsOn: groupBy(log.operations, ({ instance }) => instance),
    kept: new Set(log.kept),
    passed: reach(
      steps.flatMap(({ id }, index) => (unmatched.has(id) ? index : [])),
      (index) => boundTo(at(steps, index).waits),
    ),
    wentOn: log.status === 'failed' && log.errors.length <= log.operations.filter(({ failed }) => failed).length,
  };

  const entries: Entry[] = [];
  for (const [index, step] of steps.entries()) {
    const operation = unmatched.get(step.id);
    unmatched.delete(step.id);
    const gates = gatesOf(entries, step);
    const status = operation ? 'logged' : statusOfUnlogged(step, index, gates.inferred?.turn === Infinity, evidence);
    entries.push({ step, status, operation, gates });
  }
  for (const [id, operation] of unmatched) {
    const { op, instance } = operation;
    const step: Step = { id, op, instance, waits: [], start: null, end: null, failed: false, timing: 'measured' };
    entries.push({ step, status: 'logged', operation, gates: gatesOf(entries, step) });
  }
  return entries;
}
