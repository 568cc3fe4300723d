import { flushSync } from 'react-dom';
import { INSPECTOR_ID } from '../inspector/Inspector';
import { SEARCH_ID } from '../lists/SearchBox';
import { goToList, TABS, tabsFor } from '../lists/Tabs';
import type { Session } from '../session/session';
import type { Shortcut } from '../ui/shortcuts';
import { pick } from './FilePicker';

export const PAGE_SHORTCUTS: Shortcut[] = [
  { keys: ['/'], does: 'Search', run: focusSearch },
  { keys: ['1 to 6'], matches: TABS.map((_, index) => String(index + 1)), does: 'Open a list', run: focusList },
  { keys: ['G', 'T'], does: 'Show only the graphs, or the timeline; again for both', run: rearrange },
  { keys: ['B'], does: 'Hide or show the lists', run: ({ panels }) => panels.showLists(!panels.state.listsOpen) },
  { keys: ['I'], does: 'Go to the inspector', run: () => document.getElementById(INSPECTOR_ID)?.focus() },
  { keys: ['F'], does: 'Focus on the selected resource, or stop', run: toggleFocus },
  { keys: ['Escape'], does: 'Clear the selection, then the focus', run: backOut },
  { keys: ['O'], does: 'Add files', run: () => pick('files') },
  { keys: ['?'], does: 'Show this help', run: ({ panels }) => panels.set({ dialog: 'help' }) },
];

export const LIST_SHORTCUTS: Shortcut[] = [
  { keys: ['↑', '↓'], does: 'Move between rows' },
  { keys: ['→', '←'], does: 'Unfold or fold' },
  { keys: ['Enter'], does: 'Select the row' },
];

function focusSearch({ panels }: Session): void {
  flushSync(() => panels.showLists(true));
  document.getElementById(SEARCH_ID)?.focus();
}

function focusList({ analysis, panels }: Session, digit: string): void {
  const tab = tabsFor(analysis.state.overview)[Number(digit) - 1];
  if (tab) goToList(panels, tab);
}

function rearrange({ panels }: Session, key: string): void {
  const wanted = key === 'G' ? 'graphs' : 'timeline';
  panels.set({ arrangement: panels.state.arrangement === wanted ? 'both' : wanted });
}

function toggleFocus({ view }: Session): void {
  const { selection, focus } = view.state;
  const instance = selection && 'instance' in selection ? selection.instance : null;
  view.set({ focus: instance === focus ? null : instance });
}

function backOut({ view }: Session): void {
  view.set(view.state.selection ? { selection: null } : { focus: null });
}
