import type { Note } from '../../src/core/api';
import { useQuery } from '../session/hooks';
import type { PlacedMoment } from './queries';

/** Tells when each note happens, under the present settings. */
export function useMoments(notes: Note[]): (note: Note) => PlacedMoment | undefined {
  const placed = useQuery(
    'placeMoments',
    notes.flatMap((note) => note.moment ?? []),
  );
  // By content, since the last answer stays while the notes change.
  const byMoment = new Map(placed?.map((each) => [JSON.stringify(each.moment), each]));
  return (note) => byMoment.get(JSON.stringify(note.moment));
}
