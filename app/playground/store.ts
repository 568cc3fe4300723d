import type { Problem } from '../../src/core/api';
import { messageOf } from '../session/errors';
import type { LoadOptions } from '../session/loader';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { readSetup, SETUPS } from './setups';
import { filesOf, type Versions } from './versions';

interface PlaygroundState {
  /** As they stand in the editor. Null unless a playground is open. */
  versions: Versions | null;
  /** What was last predicted from, or refused. `problems` are about these. */
  checked: Versions | null;
  problems: Problem[];
}

const CLOSED: PlaygroundState = { versions: null, checked: null, problems: [] };
/** In milliseconds: longer than the gap between two keys of a word. */
const PAUSE = 70;

/** Holds the two versions, and has the worker predict again whenever they change. */
export class PlaygroundStore extends Store<PlaygroundState> {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private predicting = Promise.resolve();

  constructor(private readonly session: Session) {
    super(CLOSED);
    session.events.on('unloading', () => this.set(CLOSED));
    session.events.on('opened', (_, { playground }) => {
      if (!playground) return;
      this.set({ versions: playground });
      session.view.set({ showUnchanged: true });
      session.panels.showLists(false);
    });
  }

  start(setup: string = SETUPS[0].name): Promise<void> {
    this.session.navigation.visit({ playground: setup });
    return this.resume(setup);
  }

  /** Opens what an address names: a set-up, or the HCL itself. Edits that were made at this entry of the history come back. */
  async resume(named: string): Promise<void> {
    const { loader, environment } = this.session;
    const { draft } = (environment.history.state ?? {}) as { draft?: Versions };
    try {
      const isLink = named.startsWith(LINK_PREFIX);
      if (!draft && !isLink && !/^[a-z-]+$/.test(named)) throw new Error('This copy of Planwalk lacks it.');
      const versions =
        draft ??
        (isLink ? (await import('./link')).unpackVersions(named.slice(LINK_PREFIX.length)) : await readSetup(named));
      if (!versions) throw new Error('Its link is incomplete or damaged.');
      await this.open(versions);
    } catch (error) {
      loader.set({ problem: `That playground could not be opened. ${messageOf(error)}` });
    }
  }

  /** Resolves to whether it opened. It does so on an empty configuration, so that one with errors opens too. */
  async open(versions: Versions, options: LoadOptions = {}): Promise<boolean> {
    const opened = await this.session.loader.load(filesOf({ before: '', after: '' }), {
      ...options,
      inPlace: true,
      playground: versions,
    });
    if (opened) await this.show(versions);
    return opened;
  }

  /** For typing: the panes follow once it pauses. */
  edit(change: Partial<Versions>): void {
    const { versions } = this.state;
    if (!versions) return;
    this.set({ versions: { ...versions, ...change } });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.predict(), PAUSE);
  }

  /** Resolves once they are predicted. */
  show(versions: Versions): Promise<void> {
    const present = this.state.versions;
    if (present && (present.before !== versions.before || present.after !== versions.after)) this.set({ versions });
    return this.predict();
  }

  /** Makes the edited version the starting point. */
  apply(): void {
    const { versions } = this.state;
    if (versions) void this.show({ before: versions.after, after: versions.after });
  }

  async writeFix(hcl: string): Promise<void> {
    const { session } = this;
    const { versions } = this.state;
    const after = versions && (await session.query('sourceWithFix', { text: versions.after, hcl }));
    if (versions !== this.state.versions) return;
    if (!versions || after === null)
      return session.notify({ text: 'That fix needs more than its HCL says. Make it in the editor.' });
    // It may have been tried, and now is real.
    session.analysis.endExperiments();
    session.panels.showLists(false);
    await this.show({ ...versions, after });
  }

  /** One at a time, each with the latest text. */
  private predict(): Promise<void> {
    return (this.predicting = this.predicting.then(() => this.predictLatest()));
  }

  private async predictLatest(): Promise<void> {
    const { analysis, environment, lesson, loader } = this.session;
    const { versions, checked } = this.state;
    const { connection } = analysis.state;
    if (!versions || !connection || versions === checked) return;
    if (!lesson.state.progress) environment.history.replaceState({ ...environment.history.state, draft: versions }, '');
    // A worker that is ended meanwhile never answers.
    const { promise: unloaded, resolve } = withResolvers();
    const stopListening = this.session.events.on('unloading', resolve);
    const problems = await Promise.race([analysis.revise(versions), unloaded]).catch((error: unknown) => {
      loader.set({ problem: `That edit could not be predicted. ${messageOf(error)}` });
    });
    stopListening();
    if (problems) this.set({ checked: versions, problems });
  }
}

/** Tells the HCL in an address from the name of a set-up. */
export const LINK_PREFIX = 'hcl.';

function withResolvers(): { promise: Promise<void>; resolve(): void } {
  const resolvers: (() => void)[] = [];
  return { promise: new Promise((resolve) => resolvers.push(resolve)), resolve: () => resolvers[0]?.() };
}
