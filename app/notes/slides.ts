import type { Moment, Note, SavedWork, Settings } from '../../src/core/api';
import { FIRST_INSTANT } from '../playback/pace';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { selectionOf } from '../session/view';
import type { Shortcut } from '../ui/shortcuts';
import { inEffect, openingSettings, teaches } from './deck';

/** The notebook's notes, or those of a lesson's part. */
export interface Deck {
  notes: Note[];
  /** The settings before any note has brought its own. */
  opening: Settings;
  /** The apply is played to each moment. Otherwise the playhead jumps there. */
  plays: boolean;
}

interface SlidesState {
  /** What the reader chose at the question that is shown. */
  answer: { note: string; choice: number } | null;
}

/** Shows notes one at a time, each with its settings, its resource and its moment. */
export class Slides extends Store<SlidesState> {
  /** The reader's own settings, put aside while slides bring theirs. */
  private putAside: Settings | null = null;

  constructor(private readonly session: Session) {
    super({ answer: null });
    const { events, notes, playback } = session;
    events.on('opened', ({ saved }) => {
      this.putAside = null;
      // The notebook is opened later in this same event.
      if (saved && isReadyForClass(saved)) queueMicrotask(() => this.start());
    });
    // What the reader changes during their own slides is theirs to keep. A lesson's slides are not in the notebook.
    events.on('settingsEdited', (changed) => {
      if (this.putAside && notes.state.notebook.notes.length > 0) this.putAside = { ...this.putAside, ...changed };
    });
    // Playing takes over from plain notes, so that later ones still appear.
    playback.subscribe(({ playing }, before) => {
      if (playing && !before.playing && !teaches(notes.state.notebook.notes)) notes.set({ slide: null });
    });
  }

  /** The settings to keep and to come back to: a slide's are only borrowed. */
  ownSettings(): Settings {
    return this.putAside ?? this.session.analysis.state.settings;
  }

  /** What is on the screen; but slides that teach are wound back, so that no answer shows before its question. */
  workToExport(): SavedWork {
    const { analysis, notes, view } = this.session;
    const { notebook } = notes.state;
    if (!teaches(notebook.notes)) return { settings: analysis.state.settings, notebook, view: view.toSaved() };
    const settings = openingSettings(this.ownSettings(), notebook.notes);
    return { settings, notebook, view: { ...view.toSaved(), selection: null, time: 0 } };
  }

  /** A question is asked with the playhead at the start. The reader's `choice` brings its settings, and plays the result. */
  async present(deck: Deck, note: Note, choice: number | null, isWanted: () => boolean): Promise<void> {
    const { playback, stage, view } = this.session;
    const answered = choice !== null;
    this.set({ answer: answered ? { note: note.id, choice } : null });
    const patches = inEffect(deck.notes, note, answered).map(({ settings }) => settings);
    await this.borrow(Object.assign({}, deck.opening, ...patches) as Settings);
    const instances = note.resource === undefined ? [] : await this.session.query('notedInstances', note.resource);
    if (!isWanted()) return;
    view.select(instances.length > 0 ? selectionOf(note.resource ?? '', instances) : null);
    if (!note.moment) return;
    if (note.question) playback.seek(0);
    if (note.question && !answered) return;
    // A new picture moves a playhead that rests at the end.
    await stage.updating;
    if (isWanted()) await (deck.plays ? this.playTo(note.moment, isWanted) : playback.seekTo(note.moment));
  }

  /** Goes to a note of the notebook. */
  async show(note: Note, choice: number | null = null): Promise<void> {
    const store = this.session.notes;
    const { notes } = store.state.notebook;
    store.set({ slide: note.id });
    const deck = { notes, opening: openingSettings(this.ownSettings(), notes), plays: teaches(notes) };
    await this.present(deck, note, choice, () => store.state.slide === note.id);
  }

  /** The first slide, with the screen to itself. */
  start(): void {
    const [first] = this.session.notes.state.notebook.notes;
    if (!first) return;
    this.session.panels.showLists(false);
    void this.show(first);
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
    this.set({ answer: null });
    void this.borrow(this.ownSettings());
  }

  private async borrow(settings: Settings): Promise<void> {
    const { analysis } = this.session;
    const own = this.ownSettings();
    const isAlike = (other: Settings): boolean => JSON.stringify(other) === JSON.stringify(settings);
    this.putAside = isAlike(own) ? null : own;
    // Even the present ones may still be on their way through the worker.
    await analysis.applySettings(isAlike(analysis.state.settings) ? analysis.state.settings : settings);
  }

  private async playTo(moment: Moment, isWanted: () => boolean): Promise<void> {
    const { playback } = this.session;
    const [placed] = await this.session.query('placeMoments', [moment]);
    if (!isWanted() || placed?.seconds == null) return;
    const time = 'seconds' in moment ? moment.seconds : Math.max(placed.seconds, FIRST_INSTANT);
    if (globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches) playback.seek(time);
    else playback.playTo(time);
  }
}

/** As `workToExport` leaves it. Any other work opens as it was left. */
function isReadyForClass({ notebook, view }: SavedWork): boolean {
  return teaches(notebook.notes) && !view?.selection && !view?.time;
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
