/** Finds the step that each error belongs to, also where the log shows no step failing. */
import { at, groupBy } from '../../base/collections';
import type { LoggedError } from '../../input/logs/log';
import { blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { RecordedError, RecordedOperation, RecordedRun } from '../../model/recordings';
import type { InstanceId } from '../../model/stack';

type Blamed = Pick<RecordedRun, 'operations' | 'errors'>;

/** An error that quotes a block names neither its module nor its instance. It is placed only where one reading fits. */
function instancesBehind(
  model: Model,
  block: string,
  errors: LoggedError[],
  operations: RecordedOperation[],
): InstanceId[] {
  const isOfBlock = (id: InstanceId): boolean => {
    const { kind, type, name } = blockOf(model, id);
    return `${kind === 'data' ? 'data.' : ''}${type}.${name}` === block;
  };
  const own = operations.filter(({ instance }) => isOfBlock(instance));
  const applied = own.filter(({ op }) => op !== 'delete').map(({ instance }) => instance);
  const started = new Set(applied);
  const waiting = [...model.planned.keys()].filter((id) => isOfBlock(id) && applyOf(model, id) && !started.has(id));
  const failed = own.filter((one) => one.failed).map(({ instance }) => instance);
  const isAfterwards = errors.every(({ text }) => /postcondition/i.test(text));
  const fitting = failed.length > 0 ? failed : isAfterwards ? applied : waiting;
  return fitting.length === errors.length ? fitting : [];
}

function applyOf(model: Model, id: InstanceId): 'create' | 'update' | 'read' | undefined {
  const { action } = plannedOf(model, id);
  return action === 'replace' ? 'create' : (['create', 'update', 'read'] as const).find((op) => op === action);
}

/** The error of a failed delete names no address. Where only one can be meant, it is that one's. */
function withLoneErrorPlaced(errors: RecordedError[], operations: RecordedOperation[]): RecordedError[] {
  const blamed = new Set(errors.map(({ instance }) => instance));
  const [unexplained, ...others] = operations.filter(({ failed, instance }) => failed && !blamed.has(instance));
  if (!unexplained || others.length > 0 || errors.filter(({ instance }) => instance === null).length > 1) return errors;
  return errors.map(({ instance, text }) => ({ instance: instance ?? unexplained.instance, text }));
}

/** A check can fail after its step has completed, or before it has printed a line. */
function withSilentFailures(model: Model, { operations, errors }: Blamed, duration: number): RecordedOperation[] {
  const byInstance = groupBy(operations, ({ instance }) => instance);
  const turn = operations.reduce((last, { startTurn, endTurn }) => Math.max(last, endTurn ?? startTurn), 0) + 1;
  const completed = new Set<RecordedOperation>();
  const unprinted: RecordedOperation[] = [];
  for (const instance of new Set(errors.flatMap((error) => error.instance ?? []))) {
    const own = byInstance.get(instance) ?? [];
    if (own.some(({ failed, end }) => failed || end === null)) continue;
    const [applied, op] = [own.find((one) => one.op !== 'delete'), applyOf(model, instance)];
    const moment = { start: duration, end: duration, startTurn: turn, endTurn: turn };
    if (applied) completed.add(applied);
    else if (op) unprinted.push({ instance, op, ...moment, failed: true, endEstimated: true });
  }
  return [
    ...operations.map((one) => (completed.has(one) ? ({ ...one, failed: true, tookEffect: true } as const) : one)),
    ...unprinted,
  ];
}

/** `objectOf` gives the instance that an error names. */
export function blame(
  model: Model,
  { errors: logged, duration }: { errors: LoggedError[]; duration: number },
  operations: RecordedOperation[],
  objectOf: (subject: string) => InstanceId | undefined,
): Blamed {
  const quoting = groupBy(logged, ({ subject, block }) => (subject === null ? block : undefined));
  const placed = new Map<LoggedError, InstanceId>();
  for (const [block, alike] of quoting) {
    const instances = block === undefined ? [] : instancesBehind(model, block, alike, operations);
    instances.forEach((instance, place) => placed.set(at(alike, place), instance));
  }
  const named = logged.map((error) => ({
    instance: (error.subject === null ? placed.get(error) : objectOf(error.subject)) ?? null,
    text: error.text,
  }));
  const errors = withLoneErrorPlaced(named, operations);
  return { errors, operations: withSilentFailures(model, { operations, errors }, duration) };
}
