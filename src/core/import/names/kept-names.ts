import { equal, isEmpty, valueAt, type JsonObject } from '../../base/json';
import { topOf } from '../../base/paths';
import { PLACE_ARGUMENTS } from '../../catalog/naming';
import type { KeptName } from '../../model/names';
import { isUnknownAt, quote, type Subject } from './subjects';

/** The existing objects whose replacement would have the same unique name. */
export function findKeptNames(subjects: Subject[]): KeptName[] {
  return subjects.flatMap((subject) => {
    const { before, after, naming } = subject;
    return before && after && naming.managed ? (keptName(subject) ?? keptClaim(subject) ?? []) : [];
  });
}

function keptName(subject: Subject): KeptName | null {
  const { before, naming, instance } = subject;
  const first = naming.unique[0];
  if (first === undefined || isGenerated(subject, first)) return null;
  const undecided = undecidedParts(subject, naming.unique);
  return (
    undecided && {
      instance: subject.id,
      unique: naming.unique.filter((path) => isSet(before, path)),
      ...(undecided.length > 0 && { undecided }),
      ...(instance.action === 'replace' && first === naming.name && quote(subject, 'before', first)),
    }
  );
}

function keptClaim(subject: Subject): KeptName | null {
  const { before, naming } = subject;
  for (const path of naming.traits.exclusive ?? []) {
    const isWritten = isSet(before, path) && naming.arguments.includes(topOf(path));
    // A module writes the argument even where it is null, and then the value is the provider's own.
    const isAskedFor =
      subject.instance.action === 'replace' ||
      subject.instance.arguments.some((one) => one.path === path && one.origins.length > 0);
    const undecided = isWritten && isAskedFor && undecidedParts(subject, [path]);
    if (undecided)
      return { instance: subject.id, unique: [path], exclusive: true, ...(undecided.length > 0 && { undecided }) };
  }
  return null;
}

/** A module may write both `name` and `name_prefix`, and leave one of them null. */
function isGenerated({ before, after, naming }: Subject, name: string): boolean {
  return !isSet(before, name) || isSet(after, naming.traits.generatedName ?? `${name}_prefix`);
}

function isSet(values: JsonObject | null, path: string): boolean {
  return !isEmpty(values?.[path] ?? (path.includes('.') ? valueAt(values, path) : null));
}

/** The unique arguments that are unknown because they read something. Null when one is sure to differ. */
function undecidedParts(subject: Subject, paths: string[]): string[] | null {
  const { before, after, instance } = subject;
  if (instance.action === 'no-op') return [];
  const undecided: string[] = [];
  const mayStay = (path: string): boolean => {
    if (before?.[path] === after?.[path] && !path.includes('.')) return true;
    if (!isUnknownAt(subject, path)) return equal(valueAt(before, path), valueAt(after, path), true);
    const isRead = instance.arguments.some((argument) => argument.path === path && argument.origins.length > 0);
    if (isRead) undecided.push(path);
    return isRead || path !== paths[0];
  };
  return paths.every(mayStay) && PLACE_ARGUMENTS.every(mayStay) ? undecided : null;
}
