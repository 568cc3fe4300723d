import { create } from 'zustand';
import { useSession } from './session';
import { useView } from './view';

export type Tab = 'differences' | 'findings' | 'changes' | 'guesses' | 'notes' | 'replay';

/** The furniture around the graphs. */
interface Panels {
  /** Null leaves the choice to the page: the first list with something to say. */
  tab: Tab | null;
  search: string;
  listsOpen: boolean;
  /** They were folded for the inspector's sake, and come back when it closes. */
  listsMadeWay: boolean;
  dialog: 'help' | 'files' | null;
}

/** Narrower, the inspector goes under the lists; wider, there is room for everything. */
const CROWDED = '(1240px < width < 2200px)';

export const usePanels = create<Panels>(() => ({
  tab: null,
  search: '',
  listsOpen: true,
  listsMadeWay: false,
  dialog: null,
}));

useSession.subscribe((session, before) => {
  if (session.investigation !== before.investigation) usePanels.setState({ tab: null, search: '', dialog: null });
});

useView.subscribe(({ selection }) => {
  if (!selection && usePanels.getState().listsMadeWay) showLists(true);
});

export function showLists(listsOpen: boolean): void {
  usePanels.setState({ listsOpen, listsMadeWay: false });
}

/** Call before opening the inspector from the stage, so that the graphs keep their size. */
export function makeWayForInspector(): void {
  if (usePanels.getState().listsOpen && !useView.getState().selection && matchMedia(CROWDED).matches)
    usePanels.setState({ listsOpen: false, listsMadeWay: true });
}

export function showTab(tab: Tab): void {
  usePanels.setState({ tab, search: '' });
  showLists(true);
}

export function toggleLists(): void {
  showLists(!usePanels.getState().listsOpen);
}

export function showDialog(dialog: Panels['dialog']): void {
  usePanels.setState({ dialog });
}
