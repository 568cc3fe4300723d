import { isBlank, type InputFile, type SavedWork } from '../../src/core/api';

export interface KeyValueStorage {
  keys(): Promise<string[]>;
  getMany<Value>(keys: string[]): Promise<(Value | undefined)[]>;
  /** In one transaction. */
  setMany(records: [key: string, value: unknown][]): Promise<void>;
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

  /** The files are written only when they have changed, and as bytes: Safari's private windows refuse to store a `File`. */
  async write(entry: Entry, files: InputFile[] | null): Promise<void> {
    const records: [string, unknown][] = [[`entry ${entry.id}`, entry]];
    await this.storage.setMany(files ? [...records, [`files ${entry.id}`, files]] : records);
    const bare = (await this.list()).filter(({ work, unredacted }) => isBlank(work.notebook) && !unredacted);
    for (const { id } of bare.slice(MOST_WITHOUT_NOTES)) await this.delete(id);
  }

  async hasFiles(id: string): Promise<boolean> {
    return (await this.storage.keys()).includes(`files ${id}`);
  }

  async filesOf(id: string): Promise<File[]> {
    const [files] = await this.storage.getMany<(InputFile | File)[]>([`files ${id}`]);
    if (!files) throw new Error('This browser no longer holds them.');
    // Released versions have stored `File`s.
    return files.map((file) =>
      file instanceof File ? file : new File([file.bytes as Uint8Array<ArrayBuffer>], file.name),
    );
  }

  async delete(id: string | 'all'): Promise<void> {
    await this.storage.delMany(id === 'all' ? await this.storage.keys() : [`entry ${id}`, `files ${id}`]);
    await this.list();
  }
}
