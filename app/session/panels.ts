import type { Session } from './session';
import { Store } from './store';

export type Tab =
  'differences' | 'findings' | 'changes' | 'guesses' | 'notes' | 'replay' | 'hazards' | 'fixes' | 'exposures';

export const ARRANGEMENTS = ['graphs', 'both', 'timeline'] as const;

/** What stands around the graphs. */
interface Panels {
  /** Null leaves the choice to the page: the first list with something to say. */
  tab: Tab | null;
  search: string;
  arrangement: (typeof ARRANGEMENTS)[number];
  listsOpen: boolean;
  /** They were folded for the inspector's sake, and come back when it closes. */
  listsMadeWay: boolean;
  dialog: 'help' | 'files' | 'export' | null;
}

/** Narrower, the inspector goes under the lists; wider, there is room for everything. */
const CROWDED = '(1240px < width < 2200px)';

export class PanelStore extends Store<Panels> {
  constructor(private readonly session: Session) {
    super({ tab: null, search: '', arrangement: 'both', listsOpen: true, listsMadeWay: false, dialog: null });
    session.events.on('opened', () => this.set({ tab: null, search: '', arrangement: 'both', dialog: null }));
    session.view.subscribe(({ selection }) => !selection && this.state.listsMadeWay && this.showLists(true));
  }

  showLists(listsOpen: boolean): void {
    this.set({ listsOpen, listsMadeWay: false });
  }

  /** Call before opening the inspector from the stage, so that the graphs keep their size. */
  makeWayForInspector(): void {
    if (this.state.listsOpen && !this.session.view.state.selection && matchMedia(CROWDED).matches)
      this.set({ listsOpen: false, listsMadeWay: true });
  }

  showTab(tab: Tab): void {
    this.set({ tab, search: '' });
    this.showLists(true);
  }
}
