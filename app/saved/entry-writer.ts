import { EMPTY_NOTEBOOK, type InputFile, type SavedWork } from '../../src/core/api';
import type { Connection } from '../worker/connection';
import type { Archive } from './archive';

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
}

/** Writes the work on one load's files to one entry. It finishes its writes even after something else has opened. */
export class EntryWriter {
  /** Settles when every snapshot so far is written. */
  written = Promise.resolve();
  private pending: Snapshot | null = null;
  private discarded = false;

  /** `storedOriginals` tells which files the entry has: the originals, a redacted copy, or none that are up to date. */
  constructor(
    readonly target: WriterTarget,
    private storedOriginals: boolean | null,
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
    // Another tab may have cleared the archive.
    const hasFiles = this.storedOriginals === unredacted && (await archive.hasFiles(id));
    const [notebook, fingerprint, files] = await Promise.all([
      connection.query('maskedNotebook', work.notebook),
      connection.query('fingerprint'),
      hasFiles ? null : unredacted ? connection.service.originalFiles() : redactedCopy(connection, work),
    ]);
    if (this.discarded) return;
    await archive.write({ id, name, fingerprint, savedAt: Date.now(), unredacted, work: { ...work, notebook } }, files);
    this.storedOriginals = unredacted;
    report(this, 'saved');
  }
}

/** The notes go in the entry, which is small enough to write at every change. */
async function redactedCopy(connection: Connection, { settings }: SavedWork): Promise<InputFile[]> {
  const work = { settings, notebook: EMPTY_NOTEBOOK, view: null };
  const data = await connection.query('exportedData', { work, dropValues: false });
  return [{ name: 'the kept copy', bytes: new TextEncoder().encode(data) }];
}
