import { EMPTY_NOTEBOOK, type Note, type Notebook } from '../../src/core/api';
import type { Session } from '../session/session';
import { Store } from '../session/store';

/** A deleted note with its place, or a draft that was never saved. */
interface Discarded {
  note: Note;
  place: number | null;
}

interface Notes {
  notebook: Notebook;
  /** The id of the note that is shown as a slide. */
  slide: string | null;
  /** The note in the editor, or `new`. */
  editing: Note | 'new' | null;
  /** The latest last. */
  discarded: Discarded[];
}

export class NoteStore extends Store<Notes> {
  constructor(private readonly session: Session) {
    super({ notebook: EMPTY_NOTEBOOK, slide: null, editing: null, discarded: [] });
  }

  open(notebook: Notebook): void {
    this.set({ notebook, slide: null, editing: null, discarded: [] });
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

  /** `note` is as the editor has it, so that Undo brings back what was typed too. */
  delete(note: Note): void {
    const { notes } = this.state.notebook;
    this.edit({ notes: notes.filter(({ id }) => id !== note.id) });
    this.discard({ note, place: notes.findIndex(({ id }) => id === note.id) }, 'The note is deleted.');
  }

  abandon(draft: Note): void {
    this.discard({ note: draft, place: null }, 'What you typed is not saved.');
  }

  undo(): void {
    const { discarded, notebook } = this.state;
    const last = discarded.at(-1);
    if (!last) return;
    const { note, place } = last;
    this.session.notify(null);
    this.set({ discarded: discarded.slice(0, -1) });
    if (place === null || place < 0) this.set({ editing: note });
    else this.edit({ notes: notebook.notes.filter(({ id }) => id !== note.id).toSpliced(place, 0, note) });
  }

  private discard(discarded: Discarded, text: string): void {
    this.set({ editing: null, discarded: [...this.state.discarded, discarded] });
    this.session.notify({ text, action: { label: 'Undo', run: () => this.undo() } });
  }

  move(note: Note, places: number): void {
    const { notes } = this.state.notebook;
    const index = notes.indexOf(note);
    this.edit({ notes: notes.toSpliced(index, 1).toSpliced(Math.max(0, index + places), 0, note) });
  }
}
