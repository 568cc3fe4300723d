import { PLACE_ARGUMENTS } from '../../catalog/naming';
import { perObject, pushTo } from '../../base/collections';
import { narrowed, type Directory } from './directory';
import { isUnknownAt, nameAt, type State, type Subject } from './subjects';

const MOST_SEGMENTS = 12;
/** Address ranges and documents have slashes too. */
const NOT_A_PATH = /\/\d+$|[\s{*]/;

/** The names in `tenant/namespace` or `scheme://tenant/namespace/topic`. Empty for what is no such path. */
export function segmentsOf(text: string): string[] {
  if (!text.includes('/') || NOT_A_PATH.test(text)) return [];
  const segments = text.replace(/^[\w-]+:\/\//, '').split('/');
  return segments.length < 2 || segments.length > MOST_SEGMENTS ? [] : segments;
}

function valuesOf(subject: Subject, state: State): string[] {
  return subject.naming.arguments.flatMap((path) => nameAt(subject[state], path) ?? []);
}

/** Objects of unfamiliar types that have no name argument, by each of their values. */
const namelessByPart = perObject((directory: Directory) => {
  const index = new Map<string, Subject[]>();
  for (const subject of directory.subjects) {
    const { name, traits, managed, defined } = subject.naming;
    if (name !== null || traits.unique || !managed || !defined || subject.naming.type.split('_').length > 2) continue;
    for (const value of new Set(valuesOf(subject, directory.state))) pushTo(index, value, subject);
  }
  return index;
});

/** The objects that a path names: its last segment is the name, and the others say where that name lies. */
export function namedByPath(
  directory: Directory,
  segments: string[],
  isExpected: (type: string) => boolean,
): Subject[] {
  const { state } = directory;
  const name = segments.at(-1) ?? '';
  const above = segments.slice(0, -1);
  const hints = (): string[] => above.toReversed();
  const spellsOut = (subject: Subject): boolean => {
    const parts = valuesOf(subject, state).flatMap((value) => value.split('/'));
    // The name itself accounts for one of the parts.
    parts.splice(parts.indexOf(name), 1);
    return above.every((segment) => parts.includes(segment));
  };

  const named = [...(directory.byName.get(name) ?? [])].flatMap(([type, subjects]) =>
    narrowed(subjects, hints).filter(
      (subject) =>
        spellsOut(subject) ||
        isInCollection(subject, state, above) ||
        (isExpected(type) && (couldLieUnder(subject, state, above) || isAtService(type, above))),
    ),
  );
  return named.length > 0 ? named : narrowed(namelessByPart(directory).get(name) ?? [], hints).filter(spellsOut);
}

/** `projects/P/topics/NAME`, as Google and Azure write it. */
function isInCollection(subject: Subject, state: State, above: string[]): boolean {
  const collection = above.at(-1)?.toLowerCase() ?? '';
  const kind = collection.replace(/ies$/, 'y').replace(/s$/, '');
  if (above.length < 3 || kind === collection || !subject.naming.type.replaceAll('_', '').endsWith(kind)) return false;
  return ['project', 'resource_group_name'].every((path) => {
    const place = nameAt(subject[state], path);
    return place === undefined || above.includes(place);
  });
}

/** `https://sqs.REGION.amazonaws.com/ACCOUNT/NAME`. */
function isAtService(type: string, [host = '']: string[]): boolean {
  return host.startsWith(`${type.split('_')[1]}.`);
}

/** Part of where it lies is unknown in the plan, and the rest agrees. */
function couldLieUnder(subject: Subject, state: State, above: string[]): boolean {
  const scope = subject.naming.scope.filter((path) => !PLACE_ARGUMENTS.includes(path));
  const known = scope.flatMap((path) => nameAt(subject[state], path) ?? []);
  const open = state === 'after' && scope.some((path) => isUnknownAt(subject, path));
  return (
    open &&
    above.filter((segment) => !known.includes(segment)).length <= scope.length - known.length &&
    known.length - known.filter((value) => above.includes(value)).length <= scope.length - above.length
  );
}
