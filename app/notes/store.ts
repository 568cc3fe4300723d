import { create } from 'zustand';
import { EMPTY_NOTEBOOK, type Note, type Notebook } from '../../src/core/api';

interface Notes {
  notebook: Notebook;
  /** The id of the note that is shown as a slide. */
  slide: string | null;
  /** The note in the editor, or `new`. */
  editing: Note | 'new' | null;
}

export const useNotes = create<Notes>(() => ({ notebook: EMPTY_NOTEBOOK, slide: null, editing: null }));

export function openNotebook(notebook: Notebook): void {
  useNotes.setState({ notebook, slide: null, editing: null });
}

export function editNotebook(change: Partial<Notebook>): void {
  useNotes.setState(({ notebook }) => ({ notebook: { ...notebook, ...change } }));
}

export function editNote(editing: Notes['editing']): void {
  useNotes.setState({ editing });
}

/** Replaces the note that has its id, or else adds it at the end. */
export function saveNote(note: Note): void {
  const { notes } = useNotes.getState().notebook;
  const index = notes.findIndex(({ id }) => id === note.id);
  editNotebook({ notes: index < 0 ? [...notes, note] : notes.with(index, note) });
}

export function deleteNote(id: string): void {
  editNotebook({ notes: useNotes.getState().notebook.notes.filter((note) => note.id !== id) });
}

export function moveNote(note: Note, places: number): void {
  const { notes } = useNotes.getState().notebook;
  const index = notes.indexOf(note);
  editNotebook({ notes: notes.toSpliced(index, 1).toSpliced(Math.max(0, index + places), 0, note) });
}

/** `crypto.randomUUID` is missing on a site served over plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}
