import type { Action, Side } from '../engines/run';
import type { InstanceId, Model } from '../model/model';
import type { SourceExcerpt } from '../privacy/details';
import type { Settings } from '../model/settings';
import type { Notebook } from '../model/notebook';

/** Raise it when an older program could misread the data, and add a step to `MIGRATIONS`. */
export const FORMAT_VERSION = 1;

/** The data in an export. docs/saved-format.md describes it. */
export interface SavedInvestigation {
  model: Model;
  /** Masked rows by instance; null when the values were dropped. */
  values: SavedRow[][] | null;
  /** Masked HCL by block; null when the values were dropped. */
  sources: (SourceExcerpt | null)[] | null;
  work: SavedWork;
}

/** A `ValueRow`, made small: its flags are letters, and `after` is left out when it is `before`. */
export type SavedRow = [path: string, flags: string, before: string | null, after?: string | null, applied?: string];

/** What the reader adds to the files. */
export interface SavedWork {
  settings: Settings;
  notebook: Notebook;
  view: SavedView | null;
}

export type SavedSelection =
  | { kind: 'instance'; instance: InstanceId }
  | { kind: 'instances'; label: string; instances: InstanceId[] }
  | { kind: 'step'; side: Side; step: string; instance: InstanceId }
  | { kind: 'divergence' | 'finding' | 'cause' | 'guess'; id: string };

export interface SavedView {
  selection: SavedSelection | null;
  focus: InstanceId | null;
  filters: {
    actions: Action[];
    modules: string[];
    types: string[];
    providers: string[];
    only: ('findings' | 'differences')[];
  };
  unfolded: Record<string, boolean>;
  showUnchanged: boolean;
  showCriticalPath: boolean;
  /** The playhead, in seconds. */
  time: number;
}

export interface SavedDocument {
  kind: 'saved';
  name: string;
  saved: SavedInvestigation;
}
