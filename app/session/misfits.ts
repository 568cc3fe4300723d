import type { FileNote } from '../../src/core/api';
import type { Overview } from '../worker/overview';

const REMEDY = 'Give files from the same run as the plan. To look at another plan, add its JSON.';
const MOST_TOLD = 3;

/** Why added files are turned away: none is of use, or one that is not would take the place of one that is. */
export function whyNotAdded(given: string[], before: Overview, after: Overview): string | null {
  const noteBefore = ({ name }: FileNote): FileNote | undefined => before.files.find((note) => note.name === name);
  // A folder of sources has one note, under a name of its own.
  const added = after.files.filter(
    (note) =>
      given.includes(note.name) ||
      !noteBefore(note) ||
      (note.unused && note.kind === 'sources' && !noteBefore(note)?.unused),
  );
  const misfits = added.filter(({ unused }) => unused);
  const evicts = misfits.some((note) => noteBefore(note) && !noteBefore(note)?.unused);
  if (misfits.length === 0 || (misfits.length < added.length && !evicts)) return null;
  const causes = misfits.slice(0, MOST_TOLD).map(({ name, unused }) => `${name} does not fit. ${unused}`);
  return [...causes, `Nothing was added. ${REMEDY}`].join('\n');
}
