import { PLACE_ARGUMENTS } from '../../catalog/traits/defaults';
import { equal, isEmpty, valueAt } from '../json-values';
import type { KeptName } from './facts';
import { isUnknownAt, nameAt, type Quoter, type Subject } from './subjects';

/** The existing objects whose replacement would have the same unique name. */
export function findKeptNames(subjects: Subject[], quote: Quoter): KeptName[] {
  const kept: KeptName[] = [];
  subjects.forEach((subject) => {
    const { before, after, naming, instance } = subject;
    const first = naming.unique[0];
    if (!before || !after || !naming.managed || first === undefined || isGenerated(subject, first)) return;
    const undecided = instance.action === 'no-op' ? [] : undecidedParts(subject);
    if (!undecided) return;
    kept.push({
      instance: subject.id,
      unique: naming.unique.filter((path) => !isEmpty(valueAt(before, path))),
      ...(undecided.length > 0 && { undecided }),
      ...(instance.action === 'replace' && first === naming.name && quote(subject, 'before', first)),
    });
  });
  return kept;
}

/** A module may write both `name` and `name_prefix`, and leave one of them null. */
function isGenerated({ before, after }: Subject, name: string): boolean {
  return isEmpty(valueAt(before, name)) || nameAt(after, `${name}_prefix`) !== undefined;
}

/** The unique arguments that are unknown because they read something. Null when one is sure to differ. */
function undecidedParts(subject: Subject): string[] | null {
  const { before, after, naming, instance } = subject;
  const undecided: string[] = [];
  for (const path of [...naming.unique, ...PLACE_ARGUMENTS]) {
    if (!isUnknownAt(subject, path)) {
      if (!equal(valueAt(before, path), valueAt(after, path), true)) return null;
    } else if (instance.arguments.some((argument) => argument.path === path && argument.origins.length > 0)) {
      undecided.push(path);
    } else if (path === naming.unique[0]) {
      return null;
    }
  }
  return undecided;
}
