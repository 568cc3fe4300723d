import { groupBy, remember } from '../../base/collections';
import { equal, isEmpty, valueAt, type JsonObject } from '../../base/json';
import { topOf } from '../../base/paths';
import { PLACE_ARGUMENTS } from '../../catalog/naming';
import type { NameFacts, Rename } from '../../model/names';
import { isUnknownAt, quote, type Subject } from './subjects';

/** Fewer equal arguments than this would match by chance. */
const FEWEST_ALIKE = 2;

/** The objects that leave one address and are created at another, with the same unique name or the same settings. */
export function findRenames(subjects: Subject[]): Rename[] {
  if (subjects.every(({ before, after }) => before && after)) return [];
  const managed = subjects.filter(({ naming, instance }) => naming.managed && instance.deposed === undefined);
  const leaving = groupBy(
    managed.filter(({ instance }) => ['delete', 'forget', 'replace'].includes(instance.action)),
    ({ naming }) => naming.type,
  );
  const indexes = new Map<string, Map<string, Subject[]>>();
  const taken = new Set<Subject>();
  const renames: Rename[] = [];
  const anyRemoved = managed.some(({ after }) => !after);

  for (const arrival of managed) {
    const { naming, instance } = arrival;
    const isNew = instance.action === 'create';
    const candidates = leaving.get(naming.type);
    if (!candidates || naming.traits.local || !(isNew || (anyRemoved && instance.action === 'replace'))) continue;
    const identity = knownIdentityOf(arrival);
    const paths = identity ?? (isNew ? knownSettingsOf(arrival) : null);
    if (!paths) continue;

    const index = remember(indexes, `${naming.type} ${paths.join()}`, () =>
      groupBy(candidates, ({ before }) => keyOf(before, paths)),
    );
    const alike = index.get(keyOf(arrival.after, paths)) ?? [];
    // With several alike there is no telling which became which.
    const [departure] = alike.length === 1 ? alike : [];
    if (!departure || departure === arrival || taken.has(departure)) continue;
    if (identity ? !isNew && departure.after : departure.instance.action !== 'delete') continue;
    taken.add(departure);
    const unique = identity ? naming.unique.filter((path) => !isEmpty(valueAt(arrival.after, path))) : [];
    renames.push({
      from: departure.id,
      to: arrival.id,
      unique,
      differing: naming.arguments.filter((name) => differs(departure, arrival, name)),
      ...(naming.name && quote(arrival, 'after', naming.name)),
    });
  }
  return renames;
}

function differs({ before }: Subject, arrival: Subject, name: string): boolean {
  return !isUnknownAt(arrival, name) && !equal(valueAt(before, name), valueAt(arrival.after, name), true);
}

export function findSharedIds(subjects: Subject[]): NameFacts['sharedIds'] {
  const deposed = subjects.filter(({ instance, naming }) => instance.deposed !== undefined && !naming.traits.local);
  const byAddress = groupBy(deposed.length ? subjects : [], ({ instance }) => instance.address);
  return deposed.flatMap(({ id, instance, before }) => {
    const current = byAddress.get(instance.address)?.find((other) => other.instance.deposed === undefined);
    return before?.id && current?.before?.id === before.id ? { deposed: id, current: current.id } : [];
  });
}

function keyOf(values: JsonObject | null, paths: string[]): string {
  return JSON.stringify(paths.map((path) => valueAt(values, path)).map((value) => (isEmpty(value) ? null : value)));
}

/** Null when the type has no unique arguments, or a written one is unknown. */
function knownIdentityOf(subject: Subject): string[] | null {
  const { unique, arguments: written } = subject.naming;
  const [first] = unique;
  if (first === undefined || isEmpty(valueAt(subject.after, first))) return null;
  const open = [...unique, ...PLACE_ARGUMENTS].filter((path) => isUnknownAt(subject, path));
  if (open.some((path) => written.includes(topOf(path)))) return null;
  return [...unique, ...PLACE_ARGUMENTS].filter((path) => !open.includes(path));
}

/** Nested blocks are left out, because the provider fills them with computed values. */
function knownSettingsOf(subject: Subject): string[] | null {
  const { arguments: written, name } = subject.naming;
  const paths = [...written, 'tags.Name'].filter((path) => {
    const value = valueAt(subject.after, path);
    const isBlock = Array.isArray(value) && typeof value[0] === 'object';
    return !isEmpty(value) && !isBlock && !isUnknownAt(subject, path);
  });
  return paths.length >= FEWEST_ALIKE || (name !== null && paths.includes(name)) ? paths : null;
}
