import { createNanoEvents } from 'nanoevents';
import type { SavedView, Settings } from '../../src/core/api';
import { AuditStore } from '../audit/store';
import { CameraStore } from '../graph/camera';
import { LessonPlayer } from '../lessons/player';
import { Slides } from '../notes/slides';
import { NoteStore } from '../notes/store';
import { PlaybackStore } from '../playback/store';
import { ReviewStore } from '../review/store';
import { PlaygroundStore } from '../playground/store';
import type { KeyValueStorage } from '../saved/archive';
import { Autosave } from '../saved/autosave';
import { StageStore } from '../stage/store';
import { ShownSpanStore } from '../timeline/shown-span';
import type { WorkerHandle } from '../worker/connection';
import type { QueryArgs, QueryName, QueryResult } from '../worker/registry';
import type { Opened } from '../worker/service';
import { AnalysisStore } from './analysis';
import { Loader, type LoadOptions } from './loader';
import { Navigation } from './navigation';
import { PanelStore } from './panels';
import { Store } from './store';
import { ViewStore } from './view';

/** All that a session needs of the browser, apart from what draws it. */
export interface Environment {
  startWorker(): WorkerHandle;
  storage: KeyValueStorage;
  location: Pick<Location, 'href' | 'hash'>;
  history: Pick<History, 'state' | 'pushState' | 'replaceState'>;
  /** The data of the export that this page is, if it is one. */
  embedded: Pick<HTMLElement, 'outerHTML' | 'textContent'> | null;
}

export interface SessionEvents {
  /** Another load, or none, is about to take over. Instance ids hold only until then. */
  unloading(): void;
  /** A load has taken the place of what was open. */
  opened(opened: Opened, options: LoadOptions): void;
  /** A load has added to what was open, or a playground was edited. The view is the reader's, with the ids that hold now. */
  filesAdded(view: SavedView): void;
  /** These files could not be opened. */
  refused(files: File[] | Promise<File[]>): void;
  closed(): void;
  /** The reader has changed these settings. Their analysis is yet to come. */
  settingsEdited(changed: Partial<Settings>): void;
  /** The same files have been analysed with other settings. */
  analysed(): void;
}

export interface Notice {
  text: string;
  action?: { label: string; run(): void };
}

/** Owns the worker and every store. The stores hear an event in the order in which they are made here. */
export class Session {
  readonly events = createNanoEvents<SessionEvents>();
  readonly notices = new Store<{ notice: Notice | null }>({ notice: null });
  readonly loader = new Loader(this);
  readonly analysis = new AnalysisStore(this);
  readonly view = new ViewStore(this);
  readonly audit = new AuditStore(this);
  readonly panels = new PanelStore(this);
  readonly playback = new PlaybackStore(this);
  readonly shownSpan = new ShownSpanStore(this.playback);
  readonly camera = new CameraStore();
  readonly stage = new StageStore(this);
  readonly review = new ReviewStore(this);
  readonly playground = new PlaygroundStore(this);
  readonly notes = new NoteStore(this);
  readonly slides = new Slides(this);
  readonly lesson = new LessonPlayer(this);
  readonly navigation = new Navigation(this);
  readonly autosave: Autosave;

  constructor(readonly environment: Environment) {
    this.autosave = new Autosave(this);
  }

  /** Asks the worker about what is open, once the graphs have had their turn. `worker/registry.ts` lists the queries. */
  async query<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): Promise<QueryResult<Name>> {
    const { connection } = this.analysis.state;
    if (!connection) throw new Error('No plan is open.');
    await this.stage.firstPicture;
    return connection.query(name, ...args);
  }

  notify(notice: Notice | null): void {
    this.notices.set({ notice });
  }
}
