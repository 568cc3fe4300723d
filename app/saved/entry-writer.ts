import { EMPTY_NOTEBOOK, type InputFile, type Notebook, type SavedWork } from '../../src/core/api';
import type { Connection } from '../worker/connection';
import type { Archive } from './archive';
import { areSame } from './merge-notebooks';

export interface Snapshot {
  work: SavedWork;
  unredacted: boolean;
}

export interface WriterTarget {
  id: string;
  name: string;
  connection: Connection;
  archive: Archive;
  /** Settles once the worker has nothing more pressing to do. */
  whenFree(): Promise<unknown>;
  report(writer: EntryWriter, status: 'saving' | 'saved' | 'failed'): void;
  /** The entry holds another tab's writing too. */
  onMerged(writer: EntryWriter, written: Notebook, stored: Notebook): void;
}

/** Writes the work on one load's files to one entry. It finishes its writes even after something else has opened. */
export class EntryWriter {
  /** Settles when every snapshot so far is written. */
  written = Promise.resolve();
  private pending: Snapshot | null = null;
  private discarded = false;

  /**
   * `storedOriginals` tells which files the entry has: the originals, a redacted copy, or none that are up to date.
   * `base` is the notebook as this tab last read or wrote it.
   */
  constructor(
    readonly target: WriterTarget,
    private storedOriginals: boolean | null,
    public base: Notebook,
  ) {}

  /** Snapshots taken during a write share the next one. */
  save(snapshot: Snapshot): void {
    this.pending = snapshot;
    this.written = this.written.then(() => this.writePending().catch(() => this.target.report(this, 'failed')));
    // A large plan takes seconds to save, and its notes must outlast a drop made meanwhile.
    this.target.connection.holdUntil(this.written);
  }

  discard(): void {
    this.discarded = true;
    this.pending = null;
  }

  private async writePending(): Promise<void> {
    if (!this.pending) return;
    const { id, name, connection, archive, whenFree, report } = this.target;
    const { work, unredacted } = this.pending;
    this.pending = null;
    report(this, 'saving');
    await whenFree();
    const hasFiles = this.storedOriginals === unredacted && (await archive.hasFiles(id, unredacted));
    const [notebook, fingerprint, files] = await Promise.all([
      connection.query('maskedNotebook', work.notebook),
      connection.query('fingerprint'),
      hasFiles ? null : unredacted ? connection.service.originalFiles() : redactedCopy(connection, work),
    ]);
    if (this.discarded) return;
    const entry = { id, name, fingerprint, savedAt: Date.now(), unredacted, work: { ...work, notebook } };
    const stored = await archive.write(entry, files, this.base);
    this.base = notebook;
    this.storedOriginals = unredacted;
    if (!areSame(stored, notebook)) this.target.onMerged(this, notebook, stored);
    report(this, 'saved');
  }
}

/** The notes go in the entry, which is small enough to write at every change. */
async function redactedCopy(connection: Connection, { settings }: SavedWork): Promise<InputFile[]> {
  const work = { settings, notebook: EMPTY_NOTEBOOK, view: null };
  const data = await connection.query('exportedData', { work, dropValues: false });
  return [{ name: 'the kept copy', bytes: new TextEncoder().encode(data) }];
}
