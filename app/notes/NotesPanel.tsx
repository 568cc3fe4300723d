import type { ReactNode } from 'react';
import type { Note } from '../../src/core/api';
import { AutosaveStatus } from '../saved/AutosaveStatus';
import { useNotes, useQuery, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { Field } from '../ui/fields';
import { Prose } from '../ui/Prose';
import type { PlacedMoment } from './queries';

export function NotesPanel(): ReactNode {
  const session = useSession();
  const { title, summary, notes } = useNotes((state) => state.notebook);
  const canUndo = useNotes((state) => state.discarded.length > 0);
  const momentOf = useMoments(notes);
  const [first] = notes;
  return (
    <div className="stack notes-panel">
      <div className="stack note-fields">
        <Field label="Title">
          <input value={title} onChange={(event) => session.notes.edit({ title: event.target.value })} />
        </Field>
        <Field label="Summary">
          <textarea
            rows={3}
            value={summary}
            onChange={(event) => session.notes.edit({ summary: event.target.value })}
          />
        </Field>
      </div>
      <div className="cluster">
        <AddNoteButton />
        {first && (
          <Button icon="play" onClick={() => void session.slides.show(first)}>
            Step through
          </Button>
        )}
        {canUndo && <Button onClick={() => session.notes.undo()}>Bring back the last discarded note</Button>}
      </div>
      {first ? (
        <ol className="tight-stack" aria-label="Notes">
          {notes.map((note, index) => (
            <NoteItem key={note.id} note={note} number={index + 1} when={momentOf(note)?.label} />
          ))}
        </ol>
      ) : (
        <p className="muted">
          Select a resource or move the playhead, then add a note. Notes appear as playback passes them, and go into
          every export.
        </p>
      )}
      <AutosaveStatus />
    </div>
  );
}

function NoteItem({ note, number, when }: { note: Note; number: number; when: string | undefined }): ReactNode {
  const { notes, slides } = useSession();
  const isShown = useNotes((state) => state.slide === note.id);
  return (
    <li className="note-item outlined" aria-current={isShown}>
      <button type="button" className="note-open stack" onClick={() => void slides.show(note)}>
        <span className="note-text">
          <Prose text={note.text} />
        </span>
        {note.resource && <code className="muted">{note.resource}</code>}
        {when && <span className="muted">At {when}</span>}
      </button>
      <div className="note-tools muted">
        <Button variant="quiet" aria-label={`Edit note ${number}`} onClick={() => notes.set({ editing: note })}>
          Edit
        </Button>
        <IconButton icon="up" label={`Move note ${number} up`} onClick={() => notes.move(note, -1)} />
        <IconButton icon="down" label={`Move note ${number} down`} onClick={() => notes.move(note, 1)} />
      </div>
    </li>
  );
}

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

/** Starts a note about what is selected, at the playhead. */
export function AddNoteButton(): ReactNode {
  const { notes } = useSession();
  return (
    <Button icon="note" onClick={() => notes.set({ editing: 'new' })}>
      Add a note
    </Button>
  );
}
