/** Tells whether a log is of this plan. Each function gives the reason why not, or null. */
import { unique } from '../../base/collections';
import type { AnnouncedChange, LoggedResource } from '../../input/logs/log';
import { nameOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PlannedAction, PlannedInstance } from '../../model/plan';
import { stepIdOf, type LoggedOp, type RecordedRun } from '../../model/recordings';
import type { InstanceId } from '../../model/stack';
import { addressOfUrn } from '../pulumi/urn-address';
import type { Directory } from './record';

/** An apply that plans afresh can meet some drift. Up to this share is played, and marked as contradictions. */
const MOST_UNPLANNED = 0.25;

function plans({ action, rawActions }: PlannedInstance, op: LoggedOp | 'replace'): boolean {
  return action === op || (action === 'replace' && (op === 'create' || op === 'delete')) || !!rawActions?.includes(op);
}

function someOf(names: string[]): string {
  return names.length > 1 ? `${names[0]} and ${names.length - 1} more` : names.join('');
}

/** A retry has a plan of its own, so it need only touch this plan's resources. */
export function isOfStack({ operations, unmatched }: RecordedRun): boolean {
  return unmatched.length <= (operations.length + unmatched.length) * MOST_UNPLANNED;
}

export function applyMisfit(
  model: Model,
  directory: Directory,
  { operations, unmatched, status, startsLate }: RecordedRun,
  announced: AnnouncedChange[],
): string | null {
  const unplanned = [
    ...operations
      .filter(({ instance, op }) => !plans(plannedOf(model, instance), op))
      .map(({ instance, op }) => stepIdOf(model, { op, instance })),
    ...unmatched,
  ];
  if (unplanned.length > (operations.length + unmatched.length) * MOST_UNPLANNED) {
    return `It is the log of a different plan: this one has no ${someOf(unplanned)}.`;
  }
  const unannounced = announced
    .filter(({ subject, action }) => !directory.objectsAt(subject).some((id) => plans(plannedOf(model, id), action)))
    .map(({ subject, action }) => `${action} ${subject}`);
  if (unannounced.length > announced.length * MOST_UNPLANNED) {
    return `It is the log of a different plan: this one has no ${someOf(unannounced)}.`;
  }
  if (status !== 'succeeded' || startsLate) return null;
  // Only an update can be planned and then silently skipped.
  const logged = new Set(operations.map(({ instance }) => instance));
  const certain: PlannedAction[] = ['create', 'replace', 'delete'];
  const expected = [...model.instances.keys()].filter((id) => certain.includes(plannedOf(model, id).action));
  const absent = expected.filter((id) => !logged.has(id)).map((id) => nameOf(model, id));
  return absent.length * 2 > expected.length
    ? `It is the log of a different plan: it succeeds without touching ${someOf(absent)}.`
    : null;
}

/** Pulumi decides for itself, so other steps are no sign. Other resources are, and so is a change elsewhere. */
export function pulumiMisfit(
  model: Model,
  resources: LoggedResource[],
  matches: Map<string, InstanceId>,
  touched: InstanceId[],
): string | null {
  const unknown = resources.filter(({ urn }) => !matches.has(urn)).map(({ urn }) => addressOfUrn(urn));
  // A targeted plan leaves out most of the stack.
  const mostUnknown = model.plan?.targeted ? resources.length - 1 : resources.length / 2;
  if (unknown.length > 0 && unknown.length > mostUnknown) {
    return `It is of a different stack: the plan has no ${someOf(unknown)}.`;
  }
  const changed = unique(touched);
  const isLeftAlone = (id: InstanceId): boolean => plannedOf(model, id).action === 'no-op';
  return changed.length > 0 && changed.every(isLeftAlone) && ![...model.planned.keys()].every(isLeftAlone)
    ? `It is of a different change: the plan leaves alone all that it touches (${someOf(changed.map((id) => nameOf(model, id)))}).`
    : null;
}
