/** Two tabs may write in one notebook. Where they disagree, both texts stay. */
import type { Note, Notebook } from '../../src/core/api';
import { newId } from '../session/id';

export function areSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function mergeText(base: string, mine: string, theirs: string, separator: string): string {
  if (theirs === base || (mine !== base && mine.includes(theirs))) return mine;
  return mine === base || theirs.includes(mine) ? theirs : mine + separator + theirs;
}

/** An edit outranks a deletion. */
function mergeNote(base: Note | undefined, mine: Note | undefined, theirs: Note | undefined): Note[] {
  if (areSame(theirs, base) || areSame(theirs, mine)) return mine ? [mine] : [];
  if (areSame(mine, base)) return theirs ? [theirs] : [];
  const apart = mine && theirs ? { ...theirs, id: newId() } : theirs;
  return [mine, apart].filter((note) => note !== undefined);
}

/** `base` is what this tab last read or wrote. */
export function mergeNotebooks(base: Notebook, mine: Notebook, theirs: Notebook): Notebook {
  const idsOf = ({ notes }: Notebook): string[] => notes.map(({ id }) => id);
  const noteIn = ({ notes }: Notebook, id: string): Note | undefined => notes.find((note) => note.id === id);
  const inOrder = areSame(idsOf(mine), idsOf(base)) ? [theirs, mine] : [mine, theirs];
  return {
    title: mergeText(base.title, mine.title, theirs.title, ' / '),
    summary: mergeText(base.summary, mine.summary, theirs.summary, '\n\n'),
    notes: [...new Set(inOrder.flatMap(idsOf))].flatMap((id) =>
      mergeNote(noteIn(base, id), noteIn(mine, id), noteIn(theirs, id)),
    ),
  };
}
