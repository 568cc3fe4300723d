import { create } from 'zustand';
import type { Action, InstanceId, Side } from '../../src/core/api';

export type Selection =
  | { kind: 'instance'; instance: InstanceId }
  /** A folded node or row: the instances of a block or a module. */
  | { kind: 'instances'; label: string; instances: InstanceId[] }
  | { kind: 'step'; side: Side; step: string; instance: InstanceId }
  | { kind: 'divergence' | 'finding' | 'cause' | 'guess'; id: string };

/** Each list that is not empty narrows the graph, the lists and the timeline alike. */
export interface Filters {
  actions: Action[];
  modules: string[];
  types: string[];
  providers: string[];
  only: ('findings' | 'differences')[];
}

export const NO_FILTERS: Filters = { actions: [], modules: [], types: [], providers: [], only: [] };

/** What the reader is looking at. It holds no plan values. */
export interface ViewState {
  selection: Selection | null;
  /** Draw only this instance, its causes and its consequences. */
  focus: InstanceId | null;
  filters: Filters;
  /** The reader's own folding, by fold key; other folds are chosen to keep the graph small. */
  unfolded: Record<string, boolean>;
  showUnchanged: boolean;
  showCriticalPath: boolean;
  /** Sensitive values are shown, at the reader's request. */
  revealed: boolean;
}

export const OPENING_VIEW: ViewState = {
  selection: null,
  focus: null,
  filters: NO_FILTERS,
  unfolded: {},
  showUnchanged: false,
  showCriticalPath: false,
  revealed: false,
};

export const useView = create<ViewState>(() => OPENING_VIEW);

export function select(selection: Selection | null): void {
  useView.setState({ selection });
}
