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
import { blame } from './blame';

/** Finds what a log's subjects are. */
export interface Directory {
  /** The live object first, then deposed ones. */
  objectsAt: (subject: string) => InstanceId[];
  /** The id that the plan shows for an object before the apply. */
  oldIdOf: (instance: InstanceId) => string | undefined;
  nameOf: (subject: string) => string;
  /** Whether a state that was given holds a new, tainted object for it. */
  isTainted: (instance: InstanceId) => boolean;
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
  const tainted = documents
    .flatMap((document) => (document.kind === 'state' ? document.objects : []))
    .filter((object) => object.tainted && !object.deposed)
    .filter(({ address, values }) => field(values, 'id') !== oldIds.get(`undefined ${address}`));
  const addresses = new Set(tainted.map(({ address }) => address));
  return {
    isTainted: (id) => addresses.has(at(model.instances, id).address),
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
    isTainted: () => false,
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
    const [live] = directory.objectsAt(operation.subject);
    // A retry destroys both the old object and the tainted one that took its place.
    if (instance === undefined && live !== undefined && operation.op === 'delete')
      known.set(`again ${live}`, { ...operation, instance: live, attempt: 1 });
    else if (instance === undefined) unmatched.push(`${operation.op} ${directory.nameOf(operation.subject)}`);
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
  const logged = known.map(
    ({ subject: _subject, oldId: _id, deposedKey: _key, trigger: _trigger, ...operation }): RecordedOperation =>
      operation,
  );
  const { errors, operations } = blame(model, run, logged, (subject) => directory.objectsAt(subject)[0]);
  const isTainted = ({ op, instance, failed, end }: RecordedOperation): boolean =>
    op === 'create' && (failed || end === null) && directory.isTainted(instance);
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
    operations: operations.map((one) => (isTainted(one) ? { ...one, tainted: true } : one)),
    errors,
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
