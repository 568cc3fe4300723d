import type { Problem } from '../../src/core/api';
import { messageOf } from '../session/errors';
import type { LoadOptions } from '../session/loader';
import type { Route } from '../session/route';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { readSetup, SETUPS } from './setups';
import { areAlike, joinSources, type Versions } from './versions';

interface PlaygroundState {
  /** As they stand in the editor. Null unless a playground is open. */
  versions: Versions | null;
  /** What was last predicted from, or refused. `problems` are about these. */
  checked: Versions | null;
  problems: Problem[];
  /** The HCL of files that have just been refused for lack of a plan. */
  offered: string | null;
}

const CLOSED: PlaygroundState = { versions: null, checked: null, problems: [], offered: null };
/** In milliseconds. Safari refuses more than 100 changes to the history in half a minute. */
const DRAFT_DELAY = 400;
/** Tells the HCL in an address from the name of a set-up. */
export const LINK_PREFIX = 'hcl.';
/** The address of a playground made from the reader's files, whose HCL stays out of it. */
const OWN_SOURCES = 'own';

export function hasError({ problems }: Pick<PlaygroundState, 'problems'>): boolean {
  return problems.some(({ severity }) => severity === 'error');
}

/** Holds the two versions, and has the worker predict again whenever they change. */
export class PlaygroundStore extends Store<PlaygroundState> {
  private draftTimer: ReturnType<typeof setTimeout> | undefined;
  private predicting = Promise.resolve();

  constructor(private readonly session: Session) {
    super(CLOSED);
    session.events.on('unloading', () => this.set(CLOSED));
    session.loader.subscribe(() => this.state.offered !== null && this.set({ offered: null }));
    session.events.on('refused', (files) => void this.offerFor(files));
    session.events.on('opened', ({ problems = [] }, { playground }) => {
      if (!playground) return;
      this.set({ versions: playground, checked: playground, problems });
      session.view.set({ showUnchanged: true });
      session.panels.showLists(false);
    });
  }

  start(setup: string = SETUPS[0].name): Promise<void> {
    this.visit({ playground: setup });
    return this.resume(setup);
  }

  /** The reader's own HCL, as applied and not yet edited. */
  startWith(text: string): Promise<void> {
    this.visit({ playground: OWN_SOURCES });
    this.keepDraft({ before: text, after: text });
    return this.resume(OWN_SOURCES);
  }

  /** Opens what an address names: a set-up, or the HCL itself. Edits and notes made at this entry of the history come back. */
  async resume(named: string): Promise<void> {
    const { autosave, loader, environment } = this.session;
    const { draft } = (environment.history.state ?? {}) as { draft?: Versions };
    try {
      const [versions, kept] = await Promise.all([draft ?? versionsNamed(named), autosave.entryOfTab()]);
      // Its view may be of another version than the draft.
      await this.open(versions, { entry: kept && { ...kept, work: { ...kept.work, view: null } } });
    } catch (error) {
      loader.set({ problem: `That playground could not be opened. ${messageOf(error)}` });
    }
  }

  /** Resolves to whether it opened. */
  open(versions: Versions, options: LoadOptions): Promise<boolean> {
    return this.session.loader.load([], { ...options, inPlace: true, playground: versions });
  }

  /** Keys that come during a prediction share the next one. */
  edit(change: Partial<Versions>): void {
    const { versions } = this.state;
    if (!versions) return;
    this.set({ versions: { ...versions, ...change } });
    void this.predict();
  }

  /** Resolves once they are predicted. */
  show(versions: Versions): Promise<void> {
    const present = this.state.versions;
    if (present && !areAlike(present, versions)) this.set({ versions });
    return this.predict();
  }

  /** Makes the edited version the starting point. */
  async apply(): Promise<void> {
    const { versions } = this.state;
    if (!versions) return;
    this.session.analysis.endExperiments();
    await this.show({ before: versions.after, after: versions.after });
  }

  async writeFix(hcl: string): Promise<void> {
    const { session } = this;
    const { versions } = this.state;
    if (!versions) return;
    if (hasError(this.state)) return session.notify({ text: 'Mend the error in the editor first.' });
    const after = await session.query('sourceWithFix', { versions, hcl });
    if (versions !== this.state.versions) return;
    if (after === null)
      return session.notify({ text: 'That fix needs more than its HCL says. Make it in the editor.' });
    // It may have been tried, and now is real.
    session.analysis.endExperiments();
    session.panels.showLists(false);
    await this.show({ ...versions, after });
  }

  /** Keeps the HCL with the present entry of the tab's history, for Back and for a reload. */
  keepDraft(draft = this.state.versions): void {
    const { history, location } = this.session.environment;
    clearTimeout(this.draftTimer);
    if (draft && location.hash.startsWith('#playground=')) history.replaceState({ ...history.state, draft }, '');
  }

  private visit(route: Route): void {
    this.keepDraft();
    this.session.navigation.visit(route);
  }

  /** Sources alone are no plan, but they can be edited. */
  private async offerFor(files: File[] | Promise<File[]>): Promise<void> {
    const { loader } = this.session;
    const refusal = loader.state;
    const offered = await Promise.resolve(files)
      .then(joinSources)
      .catch(() => null);
    if (loader.state === refusal) this.set({ offered });
  }

  /** One at a time, each with the latest text. */
  private predict(): Promise<void> {
    return (this.predicting = this.predicting.then(() => this.predictLatest()));
  }

  private async predictLatest(): Promise<void> {
    const { analysis, environment, events } = this.session;
    const { versions, checked } = this.state;
    if (!versions || versions === checked) return;
    const visitOf = (): unknown => (environment.history.state as { visit?: string } | null)?.visit;
    const visit = visitOf();
    clearTimeout(this.draftTimer);
    this.draftTimer = setTimeout(() => visit === visitOf() && this.keepDraft(versions), DRAFT_DELAY);

    // A worker that is ended meanwhile never answers.
    let stopListening = (): void => {};
    const unloaded = new Promise<void>((resolve) => (stopListening = events.on('unloading', resolve)));
    const problems = await Promise.race([analysis.revise(versions), unloaded]).catch((error: unknown) => [
      unforeseen(error),
    ]);
    stopListening();
    if (problems && this.state.versions) this.set({ checked: versions, problems });
  }
}

/** As an error in the sources, so that the last picture is marked as out of date. */
function unforeseen(error: unknown): Problem {
  const message = `This could not be predicted. ${messageOf(error)}`;
  return { version: 'after', path: 'main.tf', line: 1, severity: 'error', message };
}

async function versionsNamed(named: string): Promise<Versions> {
  if (named === OWN_SOURCES) throw new Error('Its HCL stayed in the tab where it was opened.');
  if (!named.startsWith(LINK_PREFIX)) return readSetup(named);
  const versions = (await import('./link')).unpackVersions(named.slice(LINK_PREFIX.length));
  if (!versions) throw new Error('Its link is incomplete or damaged.');
  return versions;
}
