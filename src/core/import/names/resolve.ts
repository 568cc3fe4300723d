import { perObject, remember } from '../../base/collections';
import { isCalledAfter, isDecoration, isFreeText, PLACE_ARGUMENTS } from '../../catalog/naming';
import { typesNeededBy } from '../../catalog/traits';
import type { Need } from '../../model/names';
import { arnsIn, namedByArn } from './arns';
import { namedByPath, segmentsOf } from './composites';
import { narrowed, type Directory } from './directory';
import { nameAt, type Naming, type Subject } from './subjects';

export interface Match {
  target: Subject;
  need: Need;
}

/** What one argument of one block may name. */
export interface Slot {
  ignored: boolean;
  freeText: boolean;
  /** It holds the resource's own name. */
  ownName: boolean;
  /** The types that a table lists for it. */
  listed: string[];
  expects(type: string): boolean;
}

const NO_MATCHES: Match[] = [];
const slots = perObject<Naming, Map<string, Slot>>(() => new Map());

export function slotOf(naming: Naming, path: string): Slot {
  return slots(naming).get(path) ?? remember(slots(naming), path, () => newSlot(naming, path));
}

function newSlot(naming: Naming, path: string): Slot {
  const isName = path === naming.name;
  // A data source looks up the resource of its own type.
  const listed = naming.managed ? typesNeededBy(naming.traits, path) : isName ? [naming.type] : [];
  const provider = `${naming.type.split('_')[0]}_`;
  const answers = new Map<string, boolean>();
  const decide = (type: string): boolean =>
    listed.length > 0
      ? listed.includes(type)
      : !isName && type.startsWith(provider) && (path === 'parent' || isCalledAfter(naming.type, path, type));
  return {
    ignored: isDecoration(path),
    freeText: listed.length === 0 && (isFreeText(path) || naming.traits.local === true),
    ownName: isName && naming.managed,
    listed,
    expects: (type) => remember(answers, type, () => decide(type)),
  };
}

/** The objects that one string names. A bare name counts only in an argument that expects its type. */
export function resolve(directory: Directory, holder: Subject, slot: Slot, text: string): Match[] {
  const targets = directory.byHandle.get(text) ?? namedBy(directory, holder, slot, text);
  if (targets) {
    const matches: Match[] = [];
    narrowed(targets, () => [holder.instance.moduleAddress]).forEach((target) => {
      if (target.instance.block === holder.instance.block || isOwnHandle(slot, holder, target)) return;
      matches.push({ target, need: needOf(slot, target) });
    });
    return matches;
  }
  if (!text.includes('arn:aws')) return NO_MATCHES;
  return arnsIn(text).flatMap(({ arn, principal }) =>
    (directory.byHandle.get(arn) ?? namedByArn(directory, arn))
      .filter((target) => target !== holder)
      .map((target) => ({ target, need: principal ? 'required' : needOf(slot, target) })),
  );
}

function isOwnHandle(slot: Slot, holder: Subject, target: Subject): boolean {
  return slot.ownName && (holder.naming.type === target.naming.type || !target.naming.traits.spellings);
}

function needOf(slot: Slot, target: Subject): Need {
  if (slot.listed.includes(target.naming.type)) return 'required';
  return slot.freeText || slot.ownName ? 'loose' : 'likely';
}

function namedBy(directory: Directory, holder: Subject, slot: Slot, text: string): Subject[] | undefined {
  if (slot.ownName || text.startsWith('arn:')) return undefined;
  let found: Subject[] = [];
  directory.byName.get(text)?.forEach((subjects, type) => {
    if (slot.expects(type)) found.push(...inSamePlace(directory, holder, subjects));
  });
  if (found.length === 0) {
    const segments = segmentsOf(text);
    const named = segments.length > 0 ? namedByPath(directory, segments, slot.expects) : [];
    const expected = named.filter(({ naming }) => slot.expects(naming.type));
    found = expected.length > 0 || slot.listed.length > 0 ? expected : named;
  }
  return found.length > 0 ? found : undefined;
}

/** A namespace of that name under another tenant, or in another region, is not the one that is meant. */
function inSamePlace({ state }: Directory, holder: Subject, namesakes: Subject[]): Subject[] {
  const places = [...(namesakes[0]?.naming.scope ?? []), ...PLACE_ARGUMENTS];
  const held = places.map((path) => nameAt(holder[state] ?? holder.after, path));
  return narrowed(namesakes, () => [...held, holder.instance.moduleAddress]).filter((target) =>
    places.every((path, index) => !held[index] || (nameAt(target[state], path) ?? held[index]) === held[index]),
  );
}
