import { useEffect } from 'react';
import { changeSpeed, seek, seekToEnd, stepBack, stepForwards, togglePlaying } from '../store/playback';
import { isShortcut } from '../ui/keys';

/** The keys of `PLAYBACK_SHORTCUTS`. */
const ACTIONS = new Map<string, () => void>([
  [' ', togglePlaying],
  ['k', togglePlaying],
  ['.', stepForwards],
  ['l', stepForwards],
  [',', stepBack],
  ['j', stepBack],
  ['home', () => seek(0)],
  ['end', seekToEnd],
  ['<', () => changeSpeed(-1)],
  ['>', () => changeSpeed(1)],
]);

/** The space bar presses these. */
const PRESSABLE = 'button, summary, input:not([type=range]), [role=treeitem], [role=tab]';

export function usePlaybackKeys(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = ACTIONS.get(event.key.toLowerCase());
      const presses = event.key === ' ' && event.target instanceof Element && event.target.matches(PRESSABLE);
      if (!action || presses || !isShortcut(event)) return;
      event.preventDefault();
      action();
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
}
