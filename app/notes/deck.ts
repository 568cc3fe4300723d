/** What a row of notes amounts to at one of them. A teacher's notes and a built-in lesson go by the same rules. */
import { DEFAULT_SETTINGS, type Note, type Settings } from '../../src/core/api';

/** The notes that have taken effect. One with a question waits for its answer. */
export function inEffect<One extends Note>(notes: One[], note: Note, answered: boolean): One[] {
  const place = notes.findIndex(({ id }) => id === note.id);
  return notes.slice(0, place + (note.question && !answered ? 0 : 1));
}

/** The latest that a note has shown. */
export function hclAt(notes: Note[], note: Note): string | undefined {
  return inEffect(notes, note, true).findLast(({ hcl }) => hcl)?.hcl;
}

export function teaches(notes: Note[]): boolean {
  return notes.some(({ settings, hcl, question }) => settings ?? hcl ?? question);
}

/** A teacher switches on what a slide is to bring, and leaves it on. The slides before that one must not have it. */
export function openingSettings(own: Settings, notes: Note[]): Settings {
  const brought = notes.flatMap(({ settings }) => Object.keys(settings ?? {})) as (keyof Settings)[];
  const undone = brought.flatMap((name) => (name === 'only' ? [] : [[name, DEFAULT_SETTINGS[name]]]));
  return { ...own, ...Object.fromEntries(undone) };
}
