/** Restates a log in terms of the model's instances. */
import { at, groupBy, unique } from '../../base/collections';
import { field } from '../../base/json';
import type { Document } from '../../input/documents';
import type { LoggedError, LoggedPreview, LoggedRun, LoggedStep } from '../../input/logs/log';
import { plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import {
  stepIdOf,
  type Intent,
  type LoggedOp,
  type RecordedError,
  type RecordedOperation,
  type RecordedPreview,
  type RecordedRun,
} from '../../model/recordings';
import type { InstanceId } from '../../model/stack';

import { addressOfUrn } from '../pulumi/urn-address';

/** Finds what a log's subjects are. */
export interface Directory {
  /** The live object first, then deposed ones. */
  objectsAt: (subject: string) => InstanceId[];
  /** The id that the plan shows for an object before the apply. */
  oldIdOf: (instance: InstanceId) => string | undefined;
  nameOf: (subject: string) => string;
}

function objectsByAddress(model: Model): Map<string, InstanceId[]> {
  const isDeposed = (id: InstanceId): number => Number(at(model.instances, id).deposed !== undefined);
  const byAddress = groupBy(model.instances.keys(), (id) => at(model.instances, id).address);
  for (const objects of byAddress.values()) objects.sort((a, b) => isDeposed(a) - isDeposed(b));
  return byAddress;
}

export function addressDirectory(model: Model, documents: readonly Document[]): Directory {
  const byAddress = objectsByAddress(model);
  const oldIds = new Map<string, string>();
  for (const { address, deposed, change } of documents.find((d) => d.kind === 'plan')?.plan.resource_changes ?? []) {
    const id = field(change.before, 'id');
    if (typeof id === 'string') oldIds.set(`${deposed} ${address}`, id);
  }
  return {
    objectsAt: (address) => byAddress.get(address) ?? [],
    oldIdOf: (id) => oldIds.get(`${at(model.instances, id).deposed} ${at(model.instances, id).address}`),
    nameOf: (address) => address,
  };
}

export function urnDirectory(model: Model, matches: Map<string, InstanceId>): Directory {
  const byAddress = objectsByAddress(model);
  return {
    objectsAt: (urn) => {
      const id = matches.get(urn);
      return id === undefined ? [] : (byAddress.get(at(model.instances, id).address) ?? []);
    },
    // Pulumi's state may be of another deployment, so its ids say nothing about the plan's.
    oldIdOf: () => undefined,
    nameOf: addressOfUrn,
  };
}

/** Gives each operation its object. No JSON event names a deposed key, so deletes of one address go by id. */
function objectFinder(model: Model, directory: Directory): (operation: LoggedStep) => InstanceId | undefined {
  const deleted = new Set<InstanceId>();
  const invocations = groupBy(model.instances.keys(), (id) => {
    const { address, invokedBy } = at(model.instances, id);
    return invokedBy && `${address} ${at(model.instances, invokedBy.instance).address}`;
  });
  return ({ subject, op, oldId, deposedKey, trigger }) => {
    const objects = directory.objectsAt(subject);
    if (trigger !== undefined) return invocations.get(`${subject} ${trigger}`)?.shift();
    if (op !== 'delete') return objects[0];
    const left = objects.filter((id) => !deleted.has(id));
    const found =
      left.find((id) => deposedKey !== undefined && at(model.instances, id).deposed === deposedKey) ??
      left.find((id) => oldId !== undefined && directory.oldIdOf(id) === oldId) ??
      left.find((id) => ['replace', 'delete'].includes(plannedOf(model, id).action)) ??
      left[0];
    if (found !== undefined) deleted.add(found);
    return found;
  };
}

function placed<T extends LoggedStep>(
  model: Model,
  directory: Directory,
  operations: T[],
): { known: (T & { instance: InstanceId })[]; unmatched: string[] } {
  const objectOf = objectFinder(model, directory);
  const known = new Map<string, T & { instance: InstanceId }>();
  const unmatched: string[] = [];
  for (const operation of operations) {
    const instance = objectOf(operation);
    // Reads also happen while planning and for imports. Only those that the plan defers are steps.
    const isStep = operation.op !== 'read' || (instance !== undefined && plannedOf(model, instance).action === 'read');
    if (!isStep) continue;
    if (instance === undefined) unmatched.push(`${operation.op} ${directory.nameOf(operation.subject)}`);
    else known.set(stepIdOf(model, { op: operation.op, instance }), { ...operation, instance });
  }
  return { known: [...known.values()], unmatched: unique(unmatched) };
}

function recordErrors(errors: LoggedError[], directory: Directory): RecordedError[] {
  return errors.map(({ subject, text }) => ({
    instance: subject === null ? null : (directory.objectsAt(subject)[0] ?? null),
    text,
  }));
}

/** The error of a failed delete names no address. Where only one can be meant, it is that one's. */
function withLoneErrorPlaced(errors: RecordedError[], operations: RecordedOperation[]): RecordedError[] {
  const blamed = new Set(errors.map(({ instance }) => instance));
  const [unexplained, ...others] = operations.filter(({ failed, instance }) => failed && !blamed.has(instance));
  if (!unexplained || others.length > 0 || errors.filter(({ instance }) => instance === null).length > 1) return errors;
  return errors.map(({ instance, text }) => ({ instance: instance ?? unexplained.instance, text }));
}

function intentsOf({ announced }: LoggedRun, directory: Directory): Intent[] {
  return announced.flatMap(({ subject, action }) => {
    const instance = directory.objectsAt(subject)[0];
    const ops: LoggedOp[] = action === 'replace' ? ['delete', 'create'] : [action];
    return instance === undefined ? [] : ops.map((op) => ({ instance, op }));
  });
}

export function recordRun(
  model: Model,
  directory: Directory,
  file: string,
  tool: string | null,
  run: LoggedRun,
): RecordedRun {
  const { known, unmatched } = placed(model, directory, run.operations);
  const operations = known.map(
    ({ instance, op, start, end, startTurn, endTurn, failed, endEstimated, tainted }): RecordedOperation => ({
      instance,
      op,
      start,
      end,
      startTurn,
      endTurn,
      ...(failed && { failed }),
      ...(endEstimated && { endEstimated }),
      ...(tainted && { tainted }),
    }),
  );
  const otherDeployment = known.some(({ op, instance, oldId }) => {
    const planned = op === 'read' || oldId === undefined ? undefined : directory.oldIdOf(instance);
    // The human-readable log shortens long ids, and CI blanks out its own secrets.
    return planned !== undefined && planned !== oldId && !/\.\.\.|\*\*\*/.test(oldId ?? '');
  });
  return {
    file,
    tool,
    clock: run.clock,
    startedAt: run.startedAt,
    duration: run.duration,
    status: run.status,
    startsLate: run.startsLate,
    operations,
    errors: withLoneErrorPlaced(recordErrors(run.errors, directory), operations),
    ...(!model.plan && { announced: intentsOf(run, directory) }),
    kept: (run.kept ?? []).flatMap((urn) => directory.objectsAt(urn)[0] ?? []),
    unmatched,
    ...(otherDeployment && { otherDeployment }),
  };
}

export function recordPreview(
  model: Model,
  directory: Directory,
  file: string,
  preview: LoggedPreview,
): RecordedPreview {
  const { known, unmatched } = placed(model, directory, preview.operations);
  return {
    file,
    source: preview.source,
    operations: known.map(({ instance, op }) => ({ instance, op })),
    errors: recordErrors(preview.errors, directory),
    unmatched,
  };
}
