import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { INSPECTOR_ID } from '../inspector/Inspector';
import { SEARCH_ID } from '../lists/SearchBox';
import { goToList, TABS, tabsFor } from '../lists/Tabs';
import type { Shortcut } from '../playback/shortcuts';
import { showDialog, showLists, toggleLists } from '../store/panels';
import { useSession } from '../store/session';
import { select, useView } from '../store/view';
import { isShortcut } from '../ui/keys';
import { pick } from './FilePicker';

interface PageShortcut extends Shortcut {
  /** Where `keys` is a summary. */
  matches?: string[];
  run(key: string): void;
}

export const PAGE_SHORTCUTS: PageShortcut[] = [
  { keys: ['/'], does: 'Search', run: focusSearch },
  { keys: ['1 to 6'], matches: TABS.map((_, index) => String(index + 1)), does: 'Open a list', run: focusList },
  { keys: ['B'], does: 'Hide or show the lists', run: toggleLists },
  { keys: ['I'], does: 'Go to the inspector', run: () => document.getElementById(INSPECTOR_ID)?.focus() },
  { keys: ['F'], does: 'Focus on the selected resource, or stop', run: toggleFocus },
  { keys: ['Escape'], does: 'Clear the selection, then the focus', run: backOut },
  { keys: ['O'], does: 'Add files', run: () => pick('files') },
  { keys: ['?'], does: 'Show this help', run: () => showDialog('help') },
];

export const LIST_SHORTCUTS: Shortcut[] = [
  { keys: ['↑', '↓'], does: 'Move between rows' },
  { keys: ['→', '←'], does: 'Unfold or fold' },
  { keys: ['Enter'], does: 'Select the row' },
];

export function usePageShortcuts(): void {
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
}

function onKeyDown(event: KeyboardEvent): void {
  if (!isShortcut(event)) return;
  const pressed = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shortcut = PAGE_SHORTCUTS.find(({ keys, matches = keys }) => matches.includes(pressed));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(pressed);
}

function focusSearch(): void {
  flushSync(() => showLists(true));
  document.getElementById(SEARCH_ID)?.focus();
}

function focusList(digit: string): void {
  const tab = tabsFor(useSession.getState().overview)[Number(digit) - 1];
  if (tab) goToList(tab);
}

function toggleFocus(): void {
  useView.setState(({ selection, focus }) => {
    const instance = selection && 'instance' in selection ? selection.instance : null;
    return { focus: instance === focus ? null : instance };
  });
}

function backOut(): void {
  if (useView.getState().selection) select(null);
  else useView.setState({ focus: null });
}
