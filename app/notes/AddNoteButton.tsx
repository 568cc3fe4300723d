import type { ReactNode } from 'react';
import { Button } from '../ui/Button';
import { editNote } from './store';

/** Starts a note about what is selected, at the playhead. */
export function AddNoteButton(): ReactNode {
  return (
    <Button icon="note" onClick={() => editNote('new')}>
      Add a note
    </Button>
  );
}
