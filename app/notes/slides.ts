import type { Note, Settings } from '../../src/core/api';
import { selectionOf } from '../lists/selection';
import { seek, seekToStep } from '../store/playback';
import { query } from '../store/query';
import { updateSettings, useSession } from '../store/session';
import { select } from '../store/view';
import { useNotes } from './store';

/** The reader's own settings, put aside while slides bring theirs. */
let putAside: { settings: Settings; investigation: number } | null = null;
let applying = false;

/** The settings to keep and to come back to: a slide's are only borrowed. */
export function ownSettings(): Settings {
  const { settings, investigation } = useSession.getState();
  return putAside?.investigation === investigation ? putAside.settings : settings;
}

/** A slide's settings hold until a later slide changes them, whichever way the reader came. */
async function applySettings(slides: Note[]): Promise<void> {
  const patches = slides.flatMap((note) => note.settings ?? []);
  if (patches.length === 0 && !putAside) return;
  const settings = ownSettings();
  putAside = patches.length > 0 ? { settings, investigation: useSession.getState().investigation } : null;
  applying = true;
  const analysed = updateSettings(Object.assign({}, settings, ...patches) as Settings);
  applying = false;
  await analysed;
}

// What the reader changes during their own slides is theirs to keep. A lesson's slides are not in the notebook.
useSession.subscribe(({ settings }, before) => {
  if (!putAside || applying || useNotes.getState().notebook.notes.length === 0) return;
  const changed = Object.entries(settings).filter(([name, value]) => value !== before.settings[name as keyof Settings]);
  putAside.settings = { ...putAside.settings, ...Object.fromEntries(changed) };
});

/** Brings in a note's settings and selects its resource. Its settings wait until its question, if any, is answered. */
export async function stageNote(notes: Note[], note: Note, answered: boolean, isWanted: () => boolean): Promise<void> {
  const place = notes.findIndex(({ id }) => id === note.id);
  await applySettings(notes.slice(0, place + (note.question && !answered ? 0 : 1)));
  const instances = note.resource === undefined ? [] : await query('notedInstances', note.resource);
  if (isWanted()) select(instances.length > 0 ? selectionOf(note.resource ?? '', instances) : null);
}

/** Goes to a note's resource and moment. */
export async function showSlide(note: Note, answered = false): Promise<void> {
  const isWanted = (): boolean => useNotes.getState().slide === note.id;
  useNotes.setState({ slide: note.id });
  await stageNote(useNotes.getState().notebook.notes, note, answered, isWanted);
  if (!note.moment || !isWanted()) return;
  if ('seconds' in note.moment) seek(note.moment.seconds);
  else await seekToStep(note.moment.side, note.moment.step, note.moment.at);
}

/** From the slide that is shown, or else from `from`, or else to the first. */
export function stepSlides(places: number, from?: Note): void {
  const { notebook, slide } = useNotes.getState();
  const index = notebook.notes.findIndex(({ id }) => id === (slide ?? from?.id));
  const next = notebook.notes[index < 0 ? 0 : index + places];
  if (next) void showSlide(next);
}

export function endSlides(): void {
  useNotes.setState({ slide: null });
  void applySettings([]);
}
