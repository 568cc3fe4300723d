/** Decides whose notes go with what is opened, and keeps them as they change. */
// The offline page has to copy itself before anything is drawn.
import '../export/template';
import { EMPTY_NOTEBOOK, isBlank, type SavedWork } from '../../src/core/api';
import { newId, openNotebook, useNotes } from '../notes/store';
import { showTab } from '../store/panels';
import { usePlayback } from '../store/playback';
import { query } from '../store/query';
import { loadFiles, useSession, type Session } from '../store/session';
import { useView } from '../store/view';
import { Keeper } from './keeper';
import { followLink, waitingLink } from './links';
import { tell } from './notice';
import { clearShelf, filesOf, readShelf, unshelve, useShelf, type Kept } from './shelf';
import { markOfTab, markTab, ownData } from './tab';
import { restoreView } from './work';

const VIEW_SAVE_DELAY = 800;

let keeper: Keeper | null = null;
let reopening: Kept | null = null;
/** Of what is open, if that is a redacted copy: its original plan, when given, inherits the notes. */
let redactedFingerprint: string | null = null;

export async function reopen(entry: Kept): Promise<void> {
  reopening = entry;
  await loadFiles(filesOf(entry.id), { replace: true, settings: entry.work.settings });
  if (reopening === entry) reopening = null;
}

/** What is open stays open, and is kept again once it is next edited. */
export async function forget(id: string | 'all'): Promise<void> {
  if (keeper && (id === 'all' || id === keeper.id)) {
    keeper.discard();
    useShelf.setState({ currentId: null, keepsOriginals: false, status: 'idle' });
    keeper = new Keeper(newId(), 'none');
    markTab(null);
  }
  await (id === 'all' ? clearShelf() : unshelve(id));
}

export function keepOriginals(keepsOriginals: boolean): void {
  useShelf.setState({ keepsOriginals });
  keeper?.save();
}

function leave(): void {
  keeper?.leave();
  keeper = null;
  redactedFingerprint = null;
  useShelf.setState({ currentId: null, keepsOriginals: false, status: 'idle' });
  openNotebook(EMPTY_NOTEBOOK);
  markTab(null);
  tell(null);
}

function showWork({ notebook, view }: Pick<SavedWork, 'notebook' | 'view'>): void {
  openNotebook(notebook);
  if (view) restoreView(view);
  if (!isBlank(notebook)) showTab('notes');
}

async function offerToGoBack({ id, saved }: Keeper, opening: number): Promise<void> {
  await saved;
  if (useSession.getState().opening !== opening) return;
  const find = (): Kept | undefined => useShelf.getState().entries.find((entry) => entry.id === id);
  const run = (): void => {
    const entry = find();
    if (entry) void reopen(entry);
  };
  const left = find();
  if (!left || isBlank(left.work.notebook)) return;
  const text = `Your notes on ${left.work.notebook.title || left.name} are kept in this browser.`;
  tell({ text, action: { label: 'Go back to them', run } });
}

async function onReplaced(opening: number): Promise<void> {
  const entry = reopening;
  const former = { keeper, fingerprint: redactedFingerprint, notebook: useNotes.getState().notebook };
  leave();
  const { saved, isRedacted } = await query('openedWork');
  const fingerprint = isRedacted || former.fingerprint ? await query('fingerprint') : null;
  if (useSession.getState().opening !== opening) return;

  redactedFingerprint = isRedacted ? fingerprint : null;
  useShelf.setState({ isRedacted, currentId: entry?.id ?? null, keepsOriginals: entry?.unredacted ?? false });
  const work = entry?.work ?? saved;
  const inherits = !work && fingerprint !== null && fingerprint === former.fingerprint && !isBlank(former.notebook);
  if (work) showWork(work);
  else if (inherits) showWork({ notebook: former.notebook, view: null });
  if (!entry && !inherits && former.keeper) void offerToGoBack(former.keeper, opening);

  keeper = entry ? new Keeper(entry.id, 'shelved') : new Keeper(newId(), inherits ? 'outdated' : 'none');
  if (entry) markTab(entry.id);
  if (inherits) keeper.save();
  await followLink();
}

function onFilesAdded(): void {
  const { currentId, status } = useShelf.getState();
  keeper?.discard();
  keeper = new Keeper(keeper?.id ?? newId(), currentId || status === 'saving' ? 'outdated' : 'none');
  keeper.save();
}

function onSession(session: Session, before: Session): void {
  if (before.overview && !session.overview) leave();
  else if (session.investigation !== before.investigation) void onReplaced(session.opening);
  else if (session.opening !== before.opening) onFilesAdded();
  else if (session.revision !== before.revision) keeper?.save();
}

async function resume(): Promise<void> {
  const [mark, link, data] = [markOfTab(), waitingLink(), ownData()];
  // An export opens without waiting for storage, unless this tab has edited it.
  const shelf = readShelf();
  const entries = data && !mark ? [] : await shelf;
  const entry = entries.find(({ id }) => id === mark) ?? entries.find((each) => each.fingerprint === link?.fingerprint);
  if (useSession.getState().status !== 'empty') return;
  if (entry) await reopen(entry);
  else if (data) await loadFiles([new File([data.outerHTML], 'This page')]);
  else await followLink();
}

export function startSavedWork(): void {
  let viewTimer: number | undefined;
  function saveViewSoon(): void {
    clearTimeout(viewTimer);
    viewTimer = window.setTimeout(() => keeper?.save(), VIEW_SAVE_DELAY);
  }
  useSession.subscribe(onSession);
  useNotes.subscribe((now, before) => {
    if (now.notebook !== before.notebook) keeper?.save();
  });
  useView.subscribe(saveViewSoon);
  usePlayback.subscribe(({ playing }) => playing || saveViewSoon());
  addEventListener('hashchange', () => void followLink());
  addEventListener('beforeunload', (event) => {
    const { status } = useShelf.getState();
    // Only notes that have never reached the shelf are worth holding the reader up for.
    const atRisk = status === 'failed' || (status === 'saving' && !markOfTab());
    if (atRisk && !isBlank(useNotes.getState().notebook)) event.preventDefault();
  });
  void resume();
}
