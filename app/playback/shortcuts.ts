import type { Shortcut } from '../ui/shortcuts';
import { endOf } from './pace';

/** These work anywhere on the page. */
export const PLAYBACK_SHORTCUTS: Shortcut[] = [
  { keys: ['Space', 'K'], does: 'Play or pause', run: ({ playback }) => playback.toggle() },
  { keys: ['.', 'L'], does: 'Step forwards', run: ({ playback }) => playback.step('forwards') },
  { keys: [',', 'J'], does: 'Step back', run: ({ playback }) => playback.step('back') },
  {
    keys: ['Home', 'End'],
    does: 'Go to the start or the end',
    run: ({ playback }, key) => playback.seek(key === 'Home' ? 0 : endOf(playback.state.moments)),
  },
  {
    keys: ['<', '>'],
    does: 'Play slower or faster',
    run: ({ playback }, key) => playback.changeSpeed(key === '<' ? -1 : 1),
  },
];
