import type { Action } from '../engines/decision';
import type { Model } from '../model/model';
import type { Notebook } from '../model/notebook';
import type { Settings, Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { Details, SideChange, SourceExcerpt } from '../privacy/details';
import type { Masker } from '../privacy/masker';

/** Raise it when an older program could misread the data, and add a step to `MIGRATIONS`. */
export const FORMAT_VERSION = 1;

/** What an export holds. docs/saved-format.md describes it. */
export interface SavedInvestigation {
  model: Model;
  /** Masked rows by instance; null when the values were dropped. */
  values: SavedRow[][] | null;
  /** With no rows when the values were dropped. Early exports lack it. */
  sideChanges?: (Omit<SideChange, 'rows'> & { rows: SavedRow[] })[];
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

/** One change, opened from its files or from an export. */
export interface Investigation {
  /** It holds no secret. */
  model: Model;
  details: Details;
  /** For text that does not come from the model. An export knows no secrets, so there it hides nothing. */
  masker: Masker;
  /** The settings, notes and view that an export came with. */
  saved?: SavedWork;
}
