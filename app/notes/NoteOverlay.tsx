import { useState, type ReactNode } from 'react';
import { plural, type Note } from '../../src/core/api';
import { useNotes, usePlayback, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { useShortcuts } from '../ui/shortcuts';
import { NoteEditor } from './NoteEditor';
import { useMoments } from './NotesPanel';
import { Slide } from './Slide';
import { noteShortcuts } from './slides';
import './notes.css';

/** The notes at the last noted moment that the playhead has passed. */
function usePassedNotes(notes: Note[], secondsOf: (note: Note) => number | null | undefined): Note[] {
  const latest = usePlayback(({ time }) =>
    Math.max(-1, ...notes.map((note) => secondsOf(note) ?? Infinity).filter((seconds) => time > 0 && seconds <= time)),
  );
  return notes.filter((note) => secondsOf(note) === latest);
}

/**
 * The present slide, or the note that playback has just passed; and the editor, when it is open.
 * The band keeps its place between notes, so that it neither covers the graphs nor makes them jump.
 */
export function NoteOverlay(): ReactNode {
  const { slides } = useSession();
  const { notebook, slide, editing } = useNotes();
  const { notes } = notebook;
  const momentOf = useMoments(notes);
  const passed = usePassedNotes(notes, (note) => momentOf(note)?.seconds);
  const [closedAt, setClosedAt] = useState<string>();
  const passedId = passed[0]?.id;
  if (closedAt !== undefined && closedAt !== passedId) setClosedAt(undefined);

  const slideNote = notes.find(({ id }) => id === slide);
  const [note, ...simultaneous] = slideNote ? [slideNote] : closedAt === undefined ? passed : [];
  useShortcuts(noteShortcuts(note));

  function close(): void {
    setClosedAt(passedId);
    slides.end();
  }

  return (
    <>
      {notes.length > 0 && (
        <div className="note-band" aria-live="polite">
          {note ? (
            <section className="note-card cluster" aria-label="Note">
              <div className="stack">
                {[note, ...simultaneous].map((each) => (
                  <Slide
                    key={each.id}
                    notes={notes}
                    note={each}
                    aside={each.resource && <code className="muted">{each.resource}</code>}
                    onAnswer={(choice) => void slides.show(each, choice)}
                  />
                ))}
              </div>
              <SlideControls note={note} notes={notes} onClose={close} />
            </section>
          ) : (
            <div className="note-card cluster note-rest">
              <p className="excerpt">
                <strong>{notebook.title}</strong>{' '}
                <span className="muted">{notebook.summary || 'Notes appear here as playback passes them.'}</span>
              </p>
              <Button icon="note" onClick={() => slides.step(1)}>
                Read {plural(notes.length, 'note')}
              </Button>
            </div>
          )}
        </div>
      )}
      {editing && <NoteEditor note={editing === 'new' ? null : editing} />}
    </>
  );
}

function SlideControls({ note, notes, onClose }: { note: Note; notes: Note[]; onClose(): void }): ReactNode {
  const { slides } = useSession();
  const index = notes.indexOf(note);
  return (
    <div className="note-controls">
      <span className="muted">
        Note {index + 1} of {notes.length}
      </span>
      <IconButton icon="left" label="Previous note" aria-disabled={index === 0} onClick={() => slides.step(-1, note)} />
      <IconButton
        icon="right"
        label="Next note"
        aria-disabled={index === notes.length - 1}
        onClick={() => slides.step(1, note)}
      />
      <IconButton icon="close" label="Close the note" onClick={onClose} />
    </div>
  );
}
