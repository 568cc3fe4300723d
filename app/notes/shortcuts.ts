import type { Shortcut } from '../playback/shortcuts';

export const NOTE_SHORTCUTS: Shortcut[] = [
  { keys: ['N'], does: 'Add a note' },
  { keys: ['[', ']'], does: 'Go to the previous or the next note' },
];
