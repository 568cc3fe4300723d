import type { SavedWork } from '../../src/core/saved/format';
import { EMPTY_NOTEBOOK } from '../../src/core/saved/notes';
import { query } from '../store/query';
import { useSession } from '../store/session';
import { currentConnection } from '../worker/connection';
import { markTab } from './tab';
import { hasFiles, shelve, useShelf } from './shelf';
import { presentWork } from './work';

function essence({ notebook, settings }: SavedWork): string {
  return JSON.stringify([notebook, settings]);
}

/** Keeps the work on one set of files. Merely looking at a plan stores nothing. */
export class Keeper {
  readonly id: string;
  /** The notes and settings that are not worth storing; null once there is an entry to keep up. */
  private untouched: string | null;
  /** Which files are on the shelf: the originals, a redacted copy, or none that are up to date. */
  private shelvedOriginals: boolean | null;
  private saving = false;
  private waiting = false;
  private stopped = false;

  constructor(id: string, state: 'new' | 'outdated' | 'shelved') {
    this.id = id;
    this.untouched = state === 'new' ? essence(presentWork()) : null;
    this.shelvedOriginals = state === 'shelved' ? useShelf.getState().keepsOriginals : null;
  }

  /** Changes made during a save share the next one. */
  async save(): Promise<void> {
    this.waiting = true;
    if (this.saving) return;
    this.saving = true;
    try {
      while (this.waiting && !this.stopped) {
        this.waiting = false;
        await this.write();
      }
      if (!this.stopped) useShelf.setState({ status: 'idle' });
    } catch {
      if (!this.stopped) useShelf.setState({ status: 'failed' });
    }
    this.saving = false;
  }

  /** A save that is under way still ends, unless `discard` is set. */
  stop(discard = false): void {
    this.stopped = true;
    if (discard) this.untouched = '';
  }

  private async write(): Promise<void> {
    const work = presentWork();
    const { keepsOriginals: unredacted } = useShelf.getState();
    if (essence(work) === this.untouched && !unredacted) return;
    this.untouched = null;
    const name = useSession.getState().overview?.name ?? '';
    // Another tab may have cleared the shelf.
    const isShelved = this.shelvedOriginals === unredacted && (await hasFiles(this.id));
    if (this.stopped) return;
    useShelf.setState({ status: 'saving' });

    const [notebook, fingerprint, files] = await Promise.all([
      query('maskedNotebook', work.notebook),
      query('fingerprint'),
      isShelved ? null : filesToKeep(name, work, unredacted),
    ]);
    if (this.untouched !== null) return;
    await shelve(
      { id: this.id, name, fingerprint, savedAt: Date.now(), unredacted, work: { ...work, notebook } },
      files,
    );
    this.shelvedOriginals = unredacted;
    if (this.stopped) return;
    useShelf.setState({ currentId: this.id });
    markTab(this.id);
  }
}

async function filesToKeep(name: string, { settings }: SavedWork, unredacted: boolean): Promise<File[]> {
  if (unredacted) return (await currentConnection()?.desk.keptFiles()) ?? [];
  const work = { settings, notebook: EMPTY_NOTEBOOK, view: null };
  return [
    new File(
      [await query('exportedData', { work, dropValues: false })],
      `the saved copy of ${name.replaceAll('/', ' ')}`,
    ),
  ];
}
