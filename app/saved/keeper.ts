import { EMPTY_NOTEBOOK, type SavedWork } from '../../src/core/api';
import { queryOn } from '../store/query';
import { useSession } from '../store/session';
import { currentConnection, type Connection } from '../worker/connection';
import { hasFiles, shelve, useShelf } from './shelf';
import { markTab } from './tab';
import { presentWork } from './work';

const REDRAW_HEAD_START_MS = 400;

interface Change {
  work: SavedWork;
  unredacted: boolean;
}

function essence({ notebook, settings }: SavedWork): string {
  return JSON.stringify([notebook, settings]);
}

/** Keeps the work on the files that are open when it is made. Merely looking at a plan stores nothing. */
export class Keeper {
  readonly id: string;
  /** Settles when every change so far is written. */
  saved: Promise<void> = Promise.resolve();

  private readonly connection = currentConnection();
  private readonly name = useSession.getState().overview?.name ?? '';
  /** The notes and settings that are not worth storing; null once there is an entry to keep up. */
  private untouched: string | null;
  /** Which files are on the shelf: the originals, a redacted copy, or none that are up to date. */
  private shelvedOriginals: boolean | null;
  private pending: Change | null = null;
  private state: 'current' | 'left' | 'discarded' = 'current';

  constructor(id: string, entry: 'none' | 'outdated' | 'shelved') {
    this.id = id;
    this.untouched = entry === 'none' ? essence(presentWork()) : null;
    this.shelvedOriginals = entry === 'shelved' ? useShelf.getState().keepsOriginals : null;
  }

  /** Changes made during a write share the next one. */
  save(): void {
    const { connection } = this;
    const change = { work: presentWork(), unredacted: useShelf.getState().keepsOriginals };
    if (!connection || (essence(change.work) === this.untouched && !change.unredacted)) return;
    this.untouched = null;
    this.pending = change;
    this.saved = this.saved.then(() => this.writePending(connection));
    // A large plan takes seconds to save, and its notes must outlast a drop made meanwhile.
    connection.holdUntil(this.saved);
  }

  /** Something else is open now. The changes so far are still written. */
  leave(): void {
    this.state = 'left';
  }

  discard(): void {
    this.state = 'discarded';
    this.pending = null;
  }

  private report(status: 'idle' | 'saving' | 'failed'): void {
    if (this.state === 'current') useShelf.setState({ status });
  }

  private async writePending(connection: Connection): Promise<void> {
    const change = this.pending;
    if (!change) return;
    this.pending = null;
    this.report('saving');
    try {
      await this.write(connection, change);
      this.report('idle');
    } catch {
      this.report('failed');
    }
  }

  private async write(connection: Connection, { work, unredacted }: Change): Promise<void> {
    const { id, name } = this;
    // Another tab may have cleared the shelf.
    const isShelved = this.shelvedOriginals === unredacted && (await hasFiles(id));
    const [notebook, fingerprint] = await Promise.all([
      queryOn(connection, 'maskedNotebook', work.notebook),
      queryOn(connection, 'fingerprint'),
    ]);
    const files = isShelved
      ? null
      : await (unredacted ? connection.service.keptFiles() : redactedCopy(connection, work));
    if (this.state === 'discarded') return;
    await shelve({ id, name, fingerprint, savedAt: Date.now(), unredacted, work: { ...work, notebook } }, files);
    this.shelvedOriginals = unredacted;
    if (this.state !== 'current') return;
    useShelf.setState({ currentId: id });
    markTab(id);
  }
}

/** The notes go in the entry, which is small enough to write at every change. */
async function redactedCopy(connection: Connection, { settings }: SavedWork): Promise<File[]> {
  // The copy keeps the worker busy for a while, so the redraw that the change asked for goes first.
  await new Promise((resume) => setTimeout(resume, REDRAW_HEAD_START_MS));
  const work = { settings, notebook: EMPTY_NOTEBOOK, view: null };
  return [new File([await queryOn(connection, 'exportedData', { work, dropValues: false })], 'the kept copy')];
}
