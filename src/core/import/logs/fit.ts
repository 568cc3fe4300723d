/** Tells whether a log is of this plan. Each function gives the reason why not, or null. */
import { nameOf } from '../../describe/wording';
import type { AnnouncedChange, LoggedOp, LoggedResource } from '../../input/logs/log';
import { labelOf } from '../../model/lookup';
import type { PlannedAction, Instance, InstanceId, Model } from '../../model/model';
import { at, unique } from '../../base/collections';
import { stepIdOf } from '../../analysis/replay/durations';
import type { Directory } from './record';
import type { RecordedRun } from '../../model/recordings';
import { addressOfUrn } from '../pulumi/urn-address';

/** An apply that plans afresh can meet some drift. Up to this share is played, and marked as contradictions. */
const MOST_UNPLANNED = 0.25;

function plans({ action, rawActions }: Instance, op: LoggedOp | 'replace'): boolean {
  return action === op || (action === 'replace' && (op === 'create' || op === 'delete')) || !!rawActions?.includes(op);
}

function someOf(names: string[]): string {
  return names.length > 1 ? `${names[0]} and ${names.length - 1} more` : names.join('');
}

export function applyMisfit(
  model: Model,
  directory: Directory,
  { operations, strangers, outcome, startsLate }: RecordedRun,
  announced: AnnouncedChange[],
): string | null {
  const unplanned = [
    ...operations
      .filter(({ instance, op }) => !plans(at(model.instances, instance), op))
      .map(({ instance, op }) => stepIdOf(model, { op, instance })),
    ...strangers,
  ];
  if (unplanned.length > (operations.length + strangers.length) * MOST_UNPLANNED) {
    return `It is the log of a different plan: this one has no ${someOf(unplanned)}.`;
  }
  const unannounced = announced
    .filter(({ subject, action }) => !directory.objectsAt(subject).some((id) => plans(at(model.instances, id), action)))
    .map(({ subject, action }) => `${action} ${subject}`);
  if (unannounced.length > announced.length * MOST_UNPLANNED) {
    return `It is the log of a different plan: this one has no ${someOf(unannounced)}.`;
  }
  if (outcome !== 'succeeded' || startsLate) return null;
  // Only an update can be planned and then silently skipped.
  const logged = new Set(operations.map(({ instance }) => instance));
  const certain: PlannedAction[] = ['create', 'replace', 'delete'];
  const expected = [...model.instances.keys()].filter((id) => certain.includes(at(model.instances, id).action));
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
  const changed = unique(touched).map((id) => at(model.instances, id));
  const planChanges = model.instances.some(({ action }) => action !== 'no-op');
  return planChanges && changed.length > 0 && changed.every(({ action }) => action === 'no-op')
    ? `It is of a different change: the plan leaves alone all that it touches (${someOf(changed.map(labelOf))}).`
    : null;
}
