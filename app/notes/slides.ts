import type { Note, Settings } from '../../src/core/api';
import type { Session } from '../session/session';
import { selectionOf } from '../session/view';
import type { Shortcut } from '../ui/shortcuts';

/** Shows notes one at a time, each with its settings, its resource and its moment. */
export class Slides {
  /** The reader's own settings, put aside while slides bring theirs. */
  private putAside: Settings | null = null;

  constructor(private readonly session: Session) {
    const { events, notes, playback } = session;
    events.on('opened', () => (this.putAside = null));
    // What the reader changes during their own slides is theirs to keep. A lesson's slides are not in the notebook.
    events.on('settingsEdited', (changed) => {
      if (this.putAside && notes.state.notebook.notes.length > 0) this.putAside = { ...this.putAside, ...changed };
    });
    // Playing takes over from the slides, so that later notes still appear.
    playback.subscribe((now, before) => now.playing && !before.playing && notes.set({ slide: null }));
  }

  /** The settings to keep and to come back to: a slide's are only borrowed. */
  ownSettings(): Settings {
    return this.putAside ?? this.session.analysis.state.settings;
  }

  /** Brings in a note's settings and selects its resource. Its settings wait until its question, if any, is answered. */
  async setUp(notes: Note[], note: Note, answered: boolean, isWanted: () => boolean): Promise<void> {
    const place = notes.findIndex(({ id }) => id === note.id);
    await this.borrowSettings(notes.slice(0, place + (note.question && !answered ? 0 : 1)));
    const instances = note.resource === undefined ? [] : await this.session.query('notedInstances', note.resource);
    if (isWanted()) this.session.view.select(instances.length > 0 ? selectionOf(note.resource ?? '', instances) : null);
  }

  /** Goes to a note's resource and moment. */
  async show(note: Note, answered = false): Promise<void> {
    const { notes, playback } = this.session;
    const isWanted = (): boolean => notes.state.slide === note.id;
    notes.set({ slide: note.id });
    await this.setUp(notes.state.notebook.notes, note, answered, isWanted);
    if (note.moment && isWanted()) await playback.seekTo(note.moment);
  }

  /** From the slide that is shown, or else from `from`, or else to the first. */
  step(places: number, from?: Note): void {
    const { notebook, slide } = this.session.notes.state;
    const index = notebook.notes.findIndex(({ id }) => id === (slide ?? from?.id));
    const next = notebook.notes[index < 0 ? 0 : index + places];
    if (next) void this.show(next);
  }

  end(): void {
    this.session.notes.set({ slide: null });
    void this.borrowSettings([]);
  }

  /** A slide's settings hold until a later slide changes them, whichever way the reader came. */
  private async borrowSettings(slides: Note[]): Promise<void> {
    const patches = slides.flatMap((note) => note.settings ?? []);
    if (patches.length === 0 && !this.putAside) return;
    const own = this.ownSettings();
    this.putAside = patches.length > 0 ? own : null;
    await this.session.analysis.applySettings(Object.assign({}, own, ...patches) as Settings);
  }
}

/** `shown` is the note that playback has brought up. */
export function noteShortcuts(shown?: Note): Shortcut[] {
  return [
    { keys: ['N'], does: 'Add a note', run: ({ notes }) => notes.set({ editing: 'new' }) },
    {
      keys: ['[', ']'],
      does: 'Go to the previous or the next note',
      run: ({ slides }, key) => slides.step(key === '[' ? -1 : 1, shown),
    },
  ];
}
