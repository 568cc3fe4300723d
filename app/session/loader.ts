import { DEFAULT_SETTINGS } from '../../src/core/api';
import type { LessonCard, LessonPart } from '../lessons/lesson';
import type { StackRow } from '../review/stack-rows';
import type { StackChoice } from '../review/store';
import type { Entry } from '../saved/archive';
import { Connection } from '../worker/connection';
import type { Opened, Refusal } from '../worker/service';
import { messageOf } from './errors';
import type { Session } from './session';
import { Store } from './store';

interface LoadState {
  /** What the load is doing now, if there is one. What is open stays open, and usable, meanwhile. */
  progress: string | null;
  /** Why the last load or change of settings was refused. */
  problem: string | null;
  /** Several plans were given, and the load waits for the reader to choose. */
  planChoice: { rows: StackRow[]; choose(name: string): void } | null;
}

/** A load with either of these closes what is open, even if its files hold no plan. */
export interface LoadOptions {
  /** The kept work that the files belong to. */
  entry?: Entry;
  /** The lesson that they belong to, or its part. */
  lesson?: LessonCard | LessonPart;
  /** The one of their stacks to open. */
  stack?: StackChoice;
}

type Loaded = Opened & { adds: boolean; planName: string | undefined; stack?: StackChoice };

const IDLE: LoadState = { progress: null, problem: null, planChoice: null };

export class Loader extends Store<LoadState> {
  private spare: Connection | null = null;
  private loading = new AbortController();
  /** The reader's choice among several plans, which holds when files are added. */
  private planName: string | undefined;

  constructor(private readonly session: Session) {
    super(IDLE);
  }

  /** Starts the next load's worker ahead of time. */
  prepare(): Connection {
    return (this.spare ??= new Connection(this.session.environment.startWorker()));
  }

  /**
   * Adds the files to what is open; a second plan, or a saved investigation, replaces it.
   * A file from a folder has its relative path as its name. Resolves to whether they opened.
   */
  async load(files: File[] | Promise<File[]>, options: LoadOptions = {}): Promise<boolean> {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    const connection = this.prepare();
    this.spare = null;
    this.set({ ...IDLE, progress: 'Reading the files' });

    const aborted = new Promise<null>((resolve) => signal.addEventListener('abort', () => resolve(null)));
    const result = await Promise.race([
      this.open(connection, files, options, signal),
      connection.broken,
      aborted,
    ]).catch((error: unknown) => ({ refused: `Planwalk could not open these files. ${messageOf(error)}` }));
    if (!result || !('overview' in result)) {
      connection.close();
      if (result && 'refused' in result) this.set({ ...IDLE, problem: result.refused });
      return false;
    }
    this.planName = result.planName;
    this.set(IDLE);
    this.session.analysis.adopt(connection, result);
    if (result.adds) this.session.events.emit('filesAdded');
    else this.session.events.emit('opened', result, { ...options, stack: result.stack });
    return true;
  }

  cancel(): void {
    this.loading.abort();
    this.set(IDLE);
  }

  /** Back to the start page. */
  close(): void {
    this.cancel();
    this.session.analysis.adopt(null, { overview: null, settings: DEFAULT_SETTINGS });
    this.session.events.emit('closed');
  }

  private async open(
    { service }: Connection,
    given: File[] | Promise<File[]>,
    { entry, lesson, stack }: LoadOptions,
    signal: AbortSignal,
  ): Promise<Loaded | Refusal> {
    // A load that was cancelled must not speak over the next one.
    const report = (state: Partial<LoadState>): void => {
      signal.throwIfAborted();
      this.set(state);
    };
    const files = await given;
    const read = await service.read(files);
    if (!('hasPlan' in read)) return read;

    const { connection: open, overview, settings: present } = this.session.analysis.state;
    const adds = open !== null && !entry && !lesson && !read.isSaved && !(read.hasPlan && overview?.plan);
    if (adds) {
      const names = new Set(files.map((file) => file.name));
      const kept = (await open.service.originalFiles()).filter((file) => !names.has(file.name));
      const reread = await service.read([...kept, ...files]);
      if (!('hasPlan' in reread)) return reread;
    }

    report({ progress: 'Working out both orders' });
    const settings = adds ? present : entry?.work.settings;
    let planName = adds ? this.planName : stack?.planName;
    let opened = await service.open(planName, settings);
    if ('severalPlans' in opened) {
      const rows = opened.severalPlans;
      planName = await new Promise<string>((choose) => report({ planChoice: { rows, choose } }));
      stack = { files, rows, planName };
      report({ planChoice: null });
      opened = await service.open(planName, settings);
    }
    return 'overview' in opened ? { ...opened, adds, planName, stack } : opened;
  }
}
