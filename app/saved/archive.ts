import { isBlank, type InputFile, type Notebook, type SavedWork } from '../../src/core/api';
import { mergeNotebooks } from './merge-notebooks';

export type Records = [key: string, value: unknown][];

export interface KeyValueStorage {
  keys(): Promise<string[]>;
  getMany<Value>(keys: string[]): Promise<(Value | undefined)[]>;
  /** In one transaction. */
  setMany(records: Records): Promise<void>;
  /** Reads and writes in one transaction, so that no other tab writes in between. */
  update<Value>(key: string, change: (value: Value | undefined) => Value): Promise<void>;
  delMany(keys: string[]): Promise<void>;
}

/** Released versions have stored these, so a field can be added but not changed. */
export interface Entry {
  id: string;
  /** The plan's file name. */
  name: string;
  fingerprint: string;
  savedAt: number;
  /** The reader chose to keep the original files, secrets and all, in place of a redacted copy. */
  unredacted: boolean;
  work: SavedWork;
}

/** Work with no notes is only a few flipped answers, so old entries of that kind make room. */
const MOST_WITHOUT_NOTES = 3;

/** The investigations that this browser keeps: for each, a small entry and the files that open it. */
export class Archive {
  constructor(
    private readonly storage: KeyValueStorage,
    private readonly onListed: (entries: Entry[]) => void,
  ) {}

  /** The latest first. A browser that refuses storage has kept nothing, and the first attempt to save reports it. */
  async list(): Promise<Entry[]> {
    const records: (Entry | undefined)[] = await this.storage
      .keys()
      .then((keys) => this.storage.getMany<Entry>(keys.filter((key) => key.startsWith('entry '))))
      .catch(() => []);
    const entries = records.filter((entry) => entry !== undefined);
    this.onListed(entries.sort((a, b) => b.savedAt - a.savedAt));
    return entries;
  }

  /**
   * Returns the notebook as stored: with what another tab has written since `base`.
   * The files are written only when they have changed, and as bytes: Safari's private windows refuse to store a `File`.
   */
  async write(entry: Entry, files: InputFile[] | null, base: Notebook): Promise<Notebook> {
    let { notebook } = entry.work;
    if (files) await this.storage.setMany([[`files ${entry.id}`, files]]);
    await this.storage.update<Entry>(`entry ${entry.id}`, (stored) => {
      if (stored) notebook = mergeNotebooks(base, notebook, stored.work.notebook);
      return { ...entry, work: { ...entry.work, notebook } };
    });
    const bare = (await this.list()).filter(({ work, unredacted }) => isBlank(work.notebook) && !unredacted);
    for (const { id } of bare.slice(MOST_WITHOUT_NOTES)) await this.delete(id);
    return notebook;
  }

  /** Another tab may have cleared them, or swapped the originals and the redacted copy. */
  async hasFiles(id: string, unredacted: boolean): Promise<boolean> {
    const [entry] = await this.storage.getMany<Entry>([`entry ${id}`]);
    return entry?.unredacted === unredacted && (await this.storage.keys()).includes(`files ${id}`);
  }

  async filesOf(id: string): Promise<File[]> {
    const [files] = await this.storage.getMany<(InputFile | File)[]>([`files ${id}`]);
    if (!files) throw new Error('This browser no longer holds them.');
    // Released versions have stored `File`s.
    return files.map((file) =>
      file instanceof File ? file : new File([file.bytes as Uint8Array<ArrayBuffer>], file.name),
    );
  }

  /** Returns what `restore` needs to undo it. */
  async delete(id: string | 'all'): Promise<Records> {
    const keys = id === 'all' ? await this.storage.keys() : [`entry ${id}`, `files ${id}`];
    const values = await this.storage.getMany(keys);
    await this.storage.delMany(keys);
    await this.list();
    return keys.flatMap((key, place): Records => (values[place] ? [[key, values[place]]] : []));
  }

  /** What another tab has written anew since is newer, and stays. */
  async restore(records: Records): Promise<void> {
    const present = await this.storage.keys();
    await this.storage.setMany(records.filter(([key]) => !present.includes(key)));
    await this.list();
  }
}
