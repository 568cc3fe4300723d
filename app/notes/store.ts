import { EMPTY_NOTEBOOK, type Note, type Notebook } from '../../src/core/api';
import { Store } from '../session/store';

interface Notes {
  notebook: Notebook;
  /** The id of the note that is shown as a slide. */
  slide: string | null;
  /** The note in the editor, or `new`. */
  editing: Note | 'new' | null;
}

export class NoteStore extends Store<Notes> {
  constructor() {
    super({ notebook: EMPTY_NOTEBOOK, slide: null, editing: null });
  }

  open(notebook: Notebook): void {
    this.set({ notebook, slide: null, editing: null });
  }

  edit(change: Partial<Notebook>): void {
    this.set({ notebook: { ...this.state.notebook, ...change } });
  }

  /** Replaces the note that has its id, or else adds it at the end. Like `delete`, it closes the editor. */
  save(note: Note): void {
    const { notes } = this.state.notebook;
    const index = notes.findIndex(({ id }) => id === note.id);
    this.edit({ notes: index < 0 ? [...notes, note] : notes.with(index, note) });
    this.set({ editing: null });
  }

  delete(id: string): void {
    this.edit({ notes: this.state.notebook.notes.filter((note) => note.id !== id) });
    this.set({ editing: null });
  }

  move(note: Note, places: number): void {
    const { notes } = this.state.notebook;
    const index = notes.indexOf(note);
    this.edit({ notes: notes.toSpliced(index, 1).toSpliced(Math.max(0, index + places), 0, note) });
  }
}
