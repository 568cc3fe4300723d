export interface Shortcut {
  /** Each is one way to do it. */
  keys: string[];
  does: string;
}

/** These work anywhere on the page. */
export const PLAYBACK_SHORTCUTS: Shortcut[] = [
  { keys: ['Space', 'K'], does: 'Play or pause' },
  { keys: ['.', 'L'], does: 'Step forwards' },
  { keys: [',', 'J'], does: 'Step back' },
  { keys: ['Home', 'End'], does: 'Go to the start or the end' },
  { keys: ['<', '>'], does: 'Play slower or faster' },
];

/** These work while a graph has the focus. */
export const GRAPH_SHORTCUTS: Shortcut[] = [
  { keys: ['←', '↑', '↓', '→'], does: 'Move between resources' },
  { keys: ['Enter'], does: 'Select the resource' },
  { keys: ['U'], does: 'Unfold it' },
  { keys: ['Backspace'], does: 'Fold what it is in' },
  { keys: ['Shift + arrow'], does: 'Pan' },
  { keys: ['+', '-'], does: 'Zoom in or out' },
  { keys: ['0'], does: 'Fit the whole graph' },
];
