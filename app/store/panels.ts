import { create } from 'zustand';
import { useSession } from './session';

export type Tab = 'differences' | 'findings' | 'changes' | 'guesses' | 'replay' | 'notes';

/** The furniture around the graphs. */
interface Panels {
  /** Null leaves the choice to the page: the first list with something to say. */
  tab: Tab | null;
  search: string;
  listsOpen: boolean;
  dialog: 'help' | 'files' | null;
}

export const usePanels = create<Panels>(() => ({ tab: null, search: '', listsOpen: true, dialog: null }));

useSession.subscribe((session, before) => {
  if (session.investigation !== before.investigation) usePanels.setState({ tab: null, search: '', dialog: null });
});

export function showTab(tab: Tab): void {
  usePanels.setState({ tab, search: '', listsOpen: true });
}

export function toggleLists(): void {
  usePanels.setState(({ listsOpen }) => ({ listsOpen: !listsOpen }));
}

export function showDialog(dialog: Panels['dialog']): void {
  usePanels.setState({ dialog });
}
