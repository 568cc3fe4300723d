import type { ReactNode } from 'react';
import type { Note } from '../../src/core/api';
import { AutosaveStatus } from '../saved/AutosaveStatus';
import { useNotes, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { AddNoteButton } from './AddNoteButton';
import { useMoments } from './use-moments';

export function NotesPanel(): ReactNode {
  const session = useSession();
  const { title, summary, notes } = useNotes((state) => state.notebook);
  const momentOf = useMoments(notes);
  const [first] = notes;
  return (
    <div className="stack notes-panel">
      <div className="stack note-fields">
        <label>
          <span>Title</span>
          <input value={title} onChange={(event) => session.notes.edit({ title: event.target.value })} />
        </label>
        <label>
          <span>Summary</span>
          <textarea
            rows={3}
            value={summary}
            onChange={(event) => session.notes.edit({ summary: event.target.value })}
          />
        </label>
      </div>
      <div className="cluster">
        <AddNoteButton />
        {first && (
          <Button icon="play" onClick={() => void session.slides.show(first)}>
            Step through
          </Button>
        )}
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
    <li className="note-item" aria-current={isShown}>
      <button type="button" className="note-open" onClick={() => void slides.show(note)}>
        <span className="note-text">{note.text}</span>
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
