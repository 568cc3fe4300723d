import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { Button } from '../ui/Button';

/** Starts a note about what is selected, at the playhead. */
export function AddNoteButton(): ReactNode {
  const { notes } = useSession();
  return (
    <Button icon="note" onClick={() => notes.set({ editing: 'new' })}>
      Add a note
    </Button>
  );
}
