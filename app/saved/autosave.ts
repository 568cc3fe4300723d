import { EMPTY_NOTEBOOK, isBlank, parseLink, type Notebook, type SavedWork } from '../../src/core/api';
import { newId } from '../session/id';
import type { LoadOptions } from '../session/loader';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import type { Opened } from '../worker/service';
import { Archive, type Entry } from './archive';
import { EntryWriter, type WriterTarget } from './entry-writer';
import { followLink } from './links';
import { areSame, mergeNotebooks } from './merge-notebooks';
import { markOfTab, markTab } from './tab-mark';

interface AutosaveState {
  /** The latest first. */
  entries: Entry[];
  /** The entry of what is open, once it has one. */
  currentId: string | null;
  status: 'saved' | 'saving' | 'failed';
  /** Notes that were written at another time, on a plan with the same actions. */
  offered: Entry | null;
  /** What is open is an export or a kept copy. Its original plan, when given, adds to it. */
  isRedacted: boolean;
  keepsOriginals: boolean;
}

const UNSAVED = { currentId: null, status: 'saved', keepsOriginals: false } as const;
const VIEW_SAVE_DELAY = 800;

/** Decides whose notes go with what is opened, and keeps them as they change. Merely looking at a plan stores nothing. */
export class Autosave extends Store<AutosaveState> {
  private readonly archive: Archive;
  private writer: EntryWriter | null = null;
  /** The notes and settings that are not worth storing; null once there is an entry to keep up. */
  private untouched: string | null = null;
  private viewTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly session: Session) {
    super({ ...UNSAVED, entries: [], offered: null, isRedacted: false });
    const { environment, events, notes, view, playback } = session;
    this.archive = new Archive(environment.storage, (entries) => this.set({ entries }));
    events.on('opened', (opened, options) => void this.onOpened(opened, options));
    events.on('filesAdded', () => this.onFilesAdded());
    events.on('closed', () => {
      this.leave();
      void this.archive.list();
    });
    events.on('analysed', () => this.save());
    notes.subscribe((now, before) => now.notebook !== before.notebook && this.save());
    view.subscribe(() => this.saveViewSoon());
    playback.subscribe(({ playing }) => playing || this.saveViewSoon());
  }

  /** The kept work that this entry of the tab's history showed, or that its link is for. */
  async entryOfTab(): Promise<Entry | undefined> {
    const { environment } = this.session;
    const [mark, link] = [markOfTab(environment), parseLink(environment.location.hash)];
    // An export opens without waiting for storage, unless this tab has edited it.
    const listing = this.archive.list();
    const entries = environment.embedded && !mark ? [] : await listing;
    return entries.find(({ id }) => id === mark) ?? entries.find((one) => one.fingerprint === link?.fingerprint);
  }

  async reopen(entry: Entry, inPlace = false): Promise<void> {
    await this.session.loader.load(this.archive.filesOf(entry.id), { entry, inPlace });
  }

  /** The files that are open go with them if they are their originals, so that values can still be revealed. */
  async openOffered(entry: Entry): Promise<void> {
    const { loader } = this.session;
    const originals = this.state.isRedacted ? [] : loader.files;
    await this.reopen(entry);
    if (originals.length > 0 && this.state.isRedacted && this.writer?.target.id === entry.id)
      await loader.load(originals, { asOriginals: true });
  }

  /** What is open stays open, and is kept again once it is next edited. */
  async forget(id: string | 'all'): Promise<void> {
    const { environment } = this.session;
    const former = id === 'all' || id === this.writer?.target.id ? this.writer : null;
    if (former) {
      former.discard();
      this.set(UNSAVED);
      this.begin(newId(), 'none');
      markTab(environment, null);
    }
    const { writer } = this;
    const records = await this.archive.delete(id);
    const undo = async (): Promise<void> => {
      this.session.notify(null);
      await this.archive.restore(records);
      if (!former || writer !== this.writer || this.untouched === null) return;
      this.begin(former.target.id, 'outdated', former.base);
      this.save();
    };
    this.session.notify({ text: 'Cleared from this browser.', action: { label: 'Undo', run: () => void undo() } });
  }

  keepOriginals(keepsOriginals: boolean): void {
    this.set({ keepsOriginals });
    this.save();
  }

  /** Only notes that have never reached the archive are worth holding the reader up for. */
  notesAreAtRisk(): boolean {
    const { status } = this.state;
    const unsaved = status === 'failed' || (status === 'saving' && !markOfTab(this.session.environment));
    return unsaved && !isBlank(this.session.notes.state.notebook);
  }

  private async onOpened({ saved, isRedacted }: Opened, { entry, lesson }: LoadOptions): Promise<void> {
    const { session, writer: former } = this;
    const work = entry?.work ?? saved;
    this.leave();
    this.set({ isRedacted, currentId: entry?.id ?? null, keepsOriginals: entry?.unredacted ?? false });
    if (work) this.showWork(work);
    if (entry) markTab(session.environment, entry.id);
    this.begin(entry?.id ?? newId(), entry ? 'stored' : 'none', entry?.work.notebook);
    if (!lesson) void this.offerNotes(former, entry !== undefined);
    await followLink(session);
  }

  private onFilesAdded(): void {
    const { writer: former } = this;
    const { currentId, status } = this.state;
    former?.discard();
    this.set({ isRedacted: false });
    this.begin(former?.target.id ?? newId(), currentId || status === 'saving' ? 'outdated' : 'none', former?.base);
    this.save();
  }

  private leave(): void {
    this.writer = null;
    this.set({ ...UNSAVED, offered: null, isRedacted: false });
    this.session.notes.open(EMPTY_NOTEBOOK);
    this.session.notify(null);
    markTab(this.session.environment, null);
  }

  private showWork({ notebook, view }: Omit<SavedWork, 'settings'>): void {
    this.session.notes.open(notebook);
    if (view) this.session.view.restore(view);
    if (!isBlank(notebook)) this.session.panels.showTab('notes');
  }

  /** Those on a plan with the same actions, or else those that have just been left. */
  private async offerNotes(former: EntryWriter | null, isKept: boolean): Promise<void> {
    const { session, writer } = this;
    await former?.written;
    const noted = (await this.archive.list()).filter(
      ({ id, work }) => id !== writer?.target.id && !isBlank(work.notebook),
    );
    if (noted.length === 0 || writer !== this.writer) return;
    const fingerprint = isKept ? null : await session.query('fingerprint');
    const same = noted.find((entry) => entry.fingerprint === fingerprint);
    const offered = same && !areSame(same.work.notebook, session.notes.state.notebook) ? same : null;
    const entry = offered ?? (same || isKept ? null : noted.find(({ id }) => id === former?.target.id));
    if (!entry || writer !== this.writer) return;
    this.set({ offered });
    const text = `Your notes on ${entry.work.notebook.title || entry.name} are kept in this browser.`;
    const action = offered
      ? { label: 'Open them', run: () => void this.openOffered(entry) }
      : { label: 'Go back to them', run: () => void this.reopen(entry) };
    if (!session.notices.state.notice) session.notify({ text, action });
  }

  /** Starts keeping what is open under this id, where the archive has nothing yet, or its files, or outdated ones. */
  private begin(id: string, files: 'none' | 'stored' | 'outdated', base: Notebook = EMPTY_NOTEBOOK): EntryWriter {
    const { analysis, stage, notes, environment } = this.session;
    const { connection, overview } = analysis.state;
    const report: WriterTarget['report'] = (writer, status) => {
      if (writer !== this.writer) return;
      this.set(status === 'saved' ? { status, currentId: id } : { status });
      if (status === 'saved') markTab(environment, id);
    };
    const onMerged: WriterTarget['onMerged'] = (writer, written, stored) => {
      if (writer === this.writer) notes.edit(mergeNotebooks(written, notes.state.notebook, stored));
    };
    const whenFree = (): Promise<void> => stage.updating;
    const target = {
      id,
      name: overview!.name,
      connection: connection!,
      archive: this.archive,
      whenFree,
      report,
      onMerged,
    };
    this.untouched = files === 'none' ? this.notesAndSettings() : null;
    return (this.writer = new EntryWriter(target, files === 'stored' ? this.state.keepsOriginals : null, base));
  }

  /** To look at the audit is merely to look, too. */
  private notesAndSettings(): string {
    const { afterApply: _afterApply, ...settings } = this.session.slides.ownSettings();
    return JSON.stringify([this.session.notes.state.notebook, settings]);
  }

  private save(): void {
    const { slides, notes, view } = this.session;
    const unredacted = this.state.keepsOriginals;
    if (!this.writer || (this.notesAndSettings() === this.untouched && !unredacted)) return;
    this.untouched = null;
    const work = { settings: slides.ownSettings(), notebook: notes.state.notebook, view: view.toSaved() };
    this.writer.save({ work, unredacted });
  }

  private saveViewSoon(): void {
    clearTimeout(this.viewTimer);
    this.viewTimer = setTimeout(() => this.save(), VIEW_SAVE_DELAY);
  }
}
