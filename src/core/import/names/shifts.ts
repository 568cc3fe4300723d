import { groupBy, pushTo, unique } from '../../base/collections';
import { isEmpty, valueAt, type Value } from '../../base/json';
import { topOf } from '../../base/paths';
import type { Shift } from '../../model/names';
import { isUnknownAt, quote, type Subject } from './subjects';

/** A position in a list: a `count` index, or a `for_each` key made from one. */
const LAST_INDEX = /\[(?:\d+|"\d+")\](?!.*\[(?:\d+|"\d+")\])/;

/** For many types this tag is all that tells one object from the next. */
const NAME_TAG = 'tags.Name';

/** The lists behind `count` in which an item's values turn up at another index. */
export function findShifts(subjects: Subject[]): Shift[] {
  const lists = new Map<string, Subject[]>();
  const inModules = new Map<string, Subject[]>();
  subjects.forEach((subject) => {
    const { address, moduleAddress, deposed, key, block } = subject.instance;
    if (!subject.naming.managed || deposed !== undefined) return;
    if (key !== undefined && !Number.isNaN(Number(key))) pushTo(lists, `${block} ${moduleAddress}`, subject);
    if (!LAST_INDEX.test(moduleAddress)) return;
    pushTo(inModules, moduleAddress.replace(LAST_INDEX, '[]') + address.slice(moduleAddress.length), subject);
  });
  return [
    ...[...lists.values()].flatMap((members) => shiftIn(members, false) ?? []),
    ...[...inModules.values()].flatMap((members) => shiftIn(members, true) ?? []),
  ];
}

function shiftIn(members: Subject[], inModule: boolean): Shift | null {
  const naming = members[0]?.naming;
  if (!naming || members.length < 2 || !members.some(isEdited)) return null;
  const edited = members.flatMap(({ instance, before }) =>
    before ? instance.arguments.filter(({ planned }) => planned === 'changed') : [],
  );
  const [best] = unique(edited.map(({ path }) => (topOf(path) === 'tags' ? NAME_TAG : topOf(path))))
    .filter((argument) => argument === NAME_TAG || naming.arguments.includes(argument))
    .map((argument) => ({ argument, moves: movesBy(members, argument) }))
    .filter(({ argument, moves }) => isTelling(members, argument, moves))
    .toSorted(
      (a, b) => b.moves.size - a.moves.size || Number(b.argument === naming.name) - Number(a.argument === naming.name),
    );
  if (!best) return null;

  const { argument, moves } = best;
  const items: Shift['items'] = [];
  const dropped: Subject[] = [];
  for (const member of members.filter(({ before }) => before)) {
    const stays = keyOf(valueAt(member.before, argument)) === keyOf(valueAt(member.after, argument));
    const to = moves.get(member) ?? (stays ? member : undefined);
    if (to) items.push({ from: member.id, to: to.id, ...quote(member, 'before', argument) });
    else dropped.push(member);
  }
  return { argument, inModule, items, dropped: dropped.map(({ id }) => id) };
}

function isEdited({ before, instance }: Subject): boolean {
  return before !== null && instance.arguments.some(({ planned }) => planned === 'changed');
}

function keyOf(value: Value): string | undefined {
  return isEmpty(value) || value === true ? undefined : JSON.stringify(value);
}

/** From the member that had a value to the one that gets it. Only a value that one member has tells them apart. */
function movesBy(members: Subject[], argument: string): Map<Subject, Subject> {
  const takers = groupBy(members, (member) =>
    isUnknownAt(member, argument) ? undefined : keyOf(valueAt(member.after, argument)),
  );
  const moves = new Map<Subject, Subject>();
  for (const [key, [giver, ...otherGivers]] of groupBy(members, ({ before }) => keyOf(valueAt(before, argument)))) {
    const [taker, ...otherTakers] = takers.get(key) ?? [];
    const isOneToOne = otherGivers.length === 0 && otherTakers.length === 0;
    if (key !== undefined && giver && taker && giver !== taker && isOneToOne) moves.set(giver, taker);
  }
  return moves;
}

/** Two sizes that are swapped in place are an edit. A shift replaces something, renames it, or resizes the list. */
function isTelling(members: Subject[], argument: string, moves: Map<Subject, Subject>): boolean {
  if (moves.size === 0) return false;
  const resized = members.some(({ before, after }) => !before || !after);
  const replaced = [...moves].some((pair) => pair.some(({ instance }) => instance.action === 'replace'));
  return resized || replaced || argument === members[0]?.naming.name;
}
