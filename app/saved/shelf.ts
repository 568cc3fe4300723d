/** What this browser keeps, in IndexedDB. Nothing else is stored anywhere. */
import { clear, createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';
import { create } from 'zustand';
import { isBlank, type SavedWork } from '../../src/core/api';

export interface Kept {
  id: string;
  /** The plan's file name. */
  name: string;
  fingerprint: string;
  savedAt: number;
  /** The reader chose to keep the original files, secrets and all, in place of a redacted copy. */
  unredacted: boolean;
  work: SavedWork;
}

interface Shelf {
  /** The latest first. */
  entries: Kept[];
  /** The entry of what is open, once it has one. */
  currentId: string | null;
  status: 'idle' | 'saving' | 'failed';
  /** What is open came from a redacted copy, so it has no original files. */
  isRedacted: boolean;
  keepsOriginals: boolean;
}

/** Work with no notes is only a few flipped answers, so old entries of that kind make room. */
const MOST_WITHOUT_NOTES = 3;

const store = createStore('planwalk', 'kept');

export const useShelf = create<Shelf>(() => ({
  entries: [],
  currentId: null,
  status: 'idle',
  isRedacted: false,
  keepsOriginals: false,
}));

/** A browser that refuses storage has kept nothing. */
export async function readShelf(): Promise<Kept[]> {
  let entries: Kept[] = [];
  try {
    const entryKeys = (await keys<string>(store)).filter((key) => key.startsWith('entry '));
    entries = (await getMany<Kept | undefined>(entryKeys, store)).filter((entry) => entry !== undefined);
  } catch {
    // The first attempt to save reports it.
  }
  useShelf.setState({ entries: entries.sort((a, b) => b.savedAt - a.savedAt) });
  return entries;
}

/** The files are written only when they have changed, and in one transaction with their entry. */
export async function shelve(entry: Kept, files: File[] | null): Promise<void> {
  const records: [string, unknown][] = [[`entry ${entry.id}`, entry]];
  await setMany(files ? [...records, [`files ${entry.id}`, files]] : records, store);
  const bare = (await readShelf()).filter(({ work, unredacted }) => isBlank(work.notebook) && !unredacted);
  for (const { id } of bare.slice(MOST_WITHOUT_NOTES)) await unshelve(id);
}

export async function hasFiles(id: string): Promise<boolean> {
  return (await keys(store)).includes(`files ${id}`);
}

export async function filesOf(id: string): Promise<File[]> {
  const files = await get<File[]>(`files ${id}`, store);
  if (!files) throw new Error('This browser no longer holds them.');
  return files;
}

export async function unshelve(id: string): Promise<void> {
  await delMany([`entry ${id}`, `files ${id}`], store);
  await readShelf();
}

export async function clearShelf(): Promise<void> {
  await clear(store);
  await readShelf();
}
