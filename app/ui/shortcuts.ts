import { useEffect, useEffectEvent } from 'react';
import { capitalise } from '../../src/core/api';
import { useSession } from '../session/hooks';
import type { Session } from '../session/session';

export interface Shortcut {
  /** Each is one way to do it. */
  keys: string[];
  /** Where `keys` is a summary. */
  matches?: string[];
  does: string;
  /** Absent where the control that has the focus takes the key itself. */
  run?(session: Session, key: string): void;
}

/** The space bar presses these. */
const PRESSABLE = 'button, summary, input:not([type=range]), [role=treeitem], [role=tab]';

/** Makes these work anywhere on the page, for as long as the component is mounted. */
export function useShortcuts(shortcuts: Shortcut[]): void {
  const session = useSession();
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (!isShortcut(event)) return;
    const key = event.key === ' ' ? 'Space' : capitalise(event.key);
    const run = shortcuts.find(({ keys, matches = keys }) => matches.includes(key))?.run;
    if (!run) return;
    event.preventDefault();
    run(session, key);
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

/** Whether a key press is the page's to use as a shortcut, rather than a field's, a dialog's or the browser's. */
function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (!(event.target instanceof Element)) return true;
  if (event.key === 'Escape' && document.querySelector(':popover-open')) return false;
  return !isTyping(event) && !event.target.closest('dialog') && !(event.key === ' ' && event.target.matches(PRESSABLE));
}

export function isTyping({ target }: Event): boolean {
  const fields = 'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])';
  return target instanceof Element && target.matches(fields);
}
