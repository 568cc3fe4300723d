import { perObject, remember } from '../../base/collections';
import { couldNameAKind } from '../../catalog/naming';
import { traitsOf } from '../../catalog/traits';
import type { DanglingName } from '../../model/names';
import { namedByPath, segmentsOf } from './composites';
import type { Directory } from './directory';
import { resolve, slotOf, type Slot } from './resolve';
import { nameAt, type Naming, type Subject } from './subjects';
import { typoFinder } from './typos';

const typosOf = perObject((directory: Directory) => typoFinder(directory.byName.keys()));
const expectedTypes = perObject<Directory, Map<Slot, string[]>>(() => new Map());

/** Why a string that names nothing here looks as if it should: it lies under a managed parent, or is one typo off. */
export function danglingNameOf(
  directory: Directory,
  holder: Subject,
  argument: string,
  text: string,
): DanglingName | null {
  const slot = slotOf(holder.naming, argument);
  if (slot.freeText || slot.ownName || !holder.naming.managed) return null;
  const types = remember(expectedTypes(directory), slot, () =>
    slot.listed.length > 0 ? slot.listed : [...directory.types].filter(slot.expects),
  );
  const isArn = text.startsWith('arn:');
  const segments = isArn ? [] : segmentsOf(text);
  const isPath = segments.length > 0 && (types.length > 0 || isUnfamiliarPointer(holder, argument));
  if (types.length === 0 && !isArn && !isPath) return null;

  const parentOf = (spelling: string): Subject | undefined =>
    isPath ? parentInPath(directory, holder, slot, segmentsOf(spelling)) : undefined;
  const parent = isPath ? parentOf(text) : parentBeside(directory, holder, slot);
  const corrections = correctionsOf(directory, text);
  const near =
    corrections.flatMap((spelling) => resolve(directory, holder, slot, spelling))[0]?.target ??
    (parent ? undefined : corrections.map(parentOf).find(Boolean));
  if (!parent && !near) return null;
  const type = types[0] ?? near?.naming.type;
  return {
    holder: holder.id,
    argument,
    ...(type && { type }),
    ...(parent && { parent: parent.id }),
    ...(near && { near: near.id }),
  };
}

/** For a type that no table covers, the argument's own name has to suggest a kind of resource. */
function isUnfamiliarPointer({ naming }: Subject, argument: string): boolean {
  return !naming.traits.unique && !argument.includes('.') && couldNameAKind(argument);
}

/** The text with one of its names swapped for a declared name that is one typo away. */
function correctionsOf(directory: Directory, text: string): string[] {
  const typos = typosOf(directory);
  const parts = text.split(/([:/])/);
  if (parts.length === 1) return typos(text);
  return [
    ...typos(text),
    ...parts.flatMap((part, index) => typos(part).map((name) => parts.with(index, name).join(''))),
  ];
}

/** The deepest managed resource of the holder's provider that the path starts with. */
function parentInPath(directory: Directory, holder: Subject, slot: Slot, segments: string[]): Subject | undefined {
  const provider = `${holder.naming.type.split('_')[0]}_`;
  for (let length = segments.length - 1; length > 0; length--) {
    const parent = namedByPath(directory, segments.slice(0, length), () => false).find(
      ({ naming }) =>
        naming.managed &&
        naming.name !== null &&
        naming.type.startsWith(provider) &&
        !slot.expects(naming.type) &&
        (length > 1 || (naming.scope.length === 0 && isAbove(naming, slot))),
    );
    if (parent) return parent;
  }
  return undefined;
}

/** A single segment is weak evidence, so where the expected type is listed it must be one that lies under this one. */
function isAbove({ type, catalog }: Naming, slot: Slot): boolean {
  if (slot.listed.length === 0) return type.split('_').length === 2;
  return slot.listed.some((listed) => {
    const { needs = {}, livesIn = {} } = traitsOf(catalog, listed);
    return [...Object.values(needs).flat(), ...Object.values(livesIn)].includes(type);
  });
}

/** The parent is named by another argument: `tenant = "acme"` beside `namespace = "orders"`. */
function parentBeside(directory: Directory, holder: Subject, slot: Slot): Subject | undefined {
  return slot.listed
    .flatMap((type) => traitsOf(holder.naming.catalog, type).unique?.slice(1) ?? [])
    .flatMap((path) => {
      const name = nameAt(holder.after, path);
      const beside = slotOf(holder.naming, path);
      return name === undefined || beside === slot ? [] : resolve(directory, holder, beside, name);
    })
    .find(({ target }) => target.naming.managed)?.target;
}
