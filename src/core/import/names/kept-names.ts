import { equal, isEmpty, valueAt, type JsonObject } from '../../base/json';
import { PLACE_ARGUMENTS } from '../../catalog/naming';
import type { KeptName } from '../../model/names';
import { isUnknownAt, quote, type Subject } from './subjects';

/** The existing objects whose replacement would have the same unique name. */
export function findKeptNames(subjects: Subject[]): KeptName[] {
  const kept: KeptName[] = [];
  subjects.forEach((subject) => {
    const { before, after, naming, instance } = subject;
    const first = naming.unique[0];
    if (!before || !after || !naming.managed || first === undefined || isGenerated(subject, first)) return;
    const undecided = instance.action === 'no-op' ? [] : undecidedParts(subject);
    if (!undecided) return;
    kept.push({
      instance: subject.id,
      unique: naming.unique.filter((path) => isSet(before, path)),
      ...(undecided.length > 0 && { undecided }),
      ...(instance.action === 'replace' && first === naming.name && quote(subject, 'before', first)),
    });
  });
  return kept;
}

/** A module may write both `name` and `name_prefix`, and leave one of them null. */
function isGenerated({ before, after }: Subject, name: string): boolean {
  return !isSet(before, name) || Boolean(after?.[`${name}_prefix`]);
}

function isSet(values: JsonObject | null, path: string): boolean {
  return !isEmpty(values?.[path] ?? (path.includes('.') ? valueAt(values, path) : null));
}

/** The unique arguments that are unknown because they read something. Null when one is sure to differ. */
function undecidedParts(subject: Subject): string[] | null {
  const { before, after, naming, instance } = subject;
  const undecided: string[] = [];
  const mayStay = (path: string): boolean => {
    if (before?.[path] === after?.[path] && !path.includes('.')) return true;
    if (!isUnknownAt(subject, path)) return equal(valueAt(before, path), valueAt(after, path), true);
    const isRead = instance.arguments.some((argument) => argument.path === path && argument.origins.length > 0);
    if (isRead) undecided.push(path);
    return isRead || path !== naming.unique[0];
  };
  return naming.unique.every(mayStay) && PLACE_ARGUMENTS.every(mayStay) ? undecided : null;
}
