import { EMPTY_NOTEBOOK, isBlank, parseLink, type SavedWork } from '../../src/core/api';
import { newId } from '../session/id';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import type { Opened } from '../worker/service';
import { Archive, type Entry } from './archive';
import { EntryWriter, type WriterTarget } from './entry-writer';
import { followLink } from './links';
import { markOfTab, markTab } from './tab-mark';

interface AutosaveState {
  /** The latest first. */
  entries: Entry[];
  /** The entry of what is open, once it has one. */
  currentId: string | null;
  status: 'saved' | 'saving' | 'failed';
  /** Of what is open, if that is a redacted copy. Its original plan, when given, inherits the notes. */
  redactedFingerprint: string | null;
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
    super({ ...UNSAVED, entries: [], redactedFingerprint: null });
    const { environment, events, notes, view, playback } = session;
    this.archive = new Archive(environment.storage, (entries) => this.set({ entries }));
    events.on('opened', (opened, { entry }) => void this.onOpened(opened, entry));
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

  /** What is open stays open, and is kept again once it is next edited. */
  async forget(id: string | 'all'): Promise<void> {
    if (this.writer && (id === 'all' || id === this.writer.target.id)) {
      this.writer.discard();
      this.set(UNSAVED);
      this.begin(newId(), 'none');
      markTab(this.session.environment, null);
    }
    await this.archive.delete(id);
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

  private async onOpened({ saved, redactedFingerprint }: Opened, entry: Entry | undefined): Promise<void> {
    const { session } = this;
    const former = { writer: this.writer, copy: this.state.redactedFingerprint, ...session.notes.state };
    const work = entry?.work ?? saved;
    this.leave();
    this.set({ redactedFingerprint, currentId: entry?.id ?? null, keepsOriginals: entry?.unredacted ?? false });
    if (work) this.showWork(work);
    if (entry) markTab(session.environment, entry.id);
    const writer = this.begin(entry?.id ?? newId(), entry ? 'stored' : 'none');

    const mayInherit = !work && former.copy !== null && !isBlank(former.notebook);
    const inherits = mayInherit && former.copy === (await session.query('fingerprint'));
    if (writer !== this.writer) return;
    if (inherits) this.showWork({ notebook: former.notebook, view: null });
    else if (!entry && former.writer) void this.offerToGoBack(former.writer);
    await followLink(session);
  }

  private onFilesAdded(): void {
    const { currentId, status } = this.state;
    this.writer?.discard();
    this.begin(this.writer?.target.id ?? newId(), currentId || status === 'saving' ? 'outdated' : 'none');
    this.save();
  }

  private leave(): void {
    this.writer = null;
    this.set({ ...UNSAVED, redactedFingerprint: null });
    this.session.notes.open(EMPTY_NOTEBOOK);
    this.session.notify(null);
    markTab(this.session.environment, null);
  }

  private showWork({ notebook, view }: Omit<SavedWork, 'settings'>): void {
    this.session.notes.open(notebook);
    if (view) this.session.view.restore(view);
    if (!isBlank(notebook)) this.session.panels.showTab('notes');
  }

  private async offerToGoBack({ target, written }: EntryWriter): Promise<void> {
    const { writer } = this;
    await written;
    const find = (): Entry | undefined => this.state.entries.find(({ id }) => id === target.id);
    const left = find();
    if (writer !== this.writer || !left || isBlank(left.work.notebook)) return;
    const text = `Your notes on ${left.work.notebook.title || left.name} are kept in this browser.`;
    this.session.notify({ text, action: { label: 'Go back to them', run: () => void this.reopen(find() ?? left) } });
  }

  /** Starts keeping what is open under this id, where the archive has nothing yet, or its files, or outdated ones. */
  private begin(id: string, files: 'none' | 'stored' | 'outdated'): EntryWriter {
    const { analysis, stage, environment } = this.session;
    const { connection, overview } = analysis.state;
    const report: WriterTarget['report'] = (writer, status) => {
      if (writer !== this.writer) return;
      this.set(status === 'saved' ? { status, currentId: id } : { status });
      if (status === 'saved') markTab(environment, id);
    };
    const whenFree = (): Promise<void> => stage.updating;
    const target = { id, name: overview!.name, connection: connection!, archive: this.archive, whenFree, report };
    this.untouched = files === 'none' ? this.notesAndSettings() : null;
    return (this.writer = new EntryWriter(target, files === 'stored' ? this.state.keepsOriginals : null));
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
