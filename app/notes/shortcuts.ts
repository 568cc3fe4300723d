import type { Note } from '../../src/core/api';
import type { Shortcut } from '../ui/shortcuts';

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
