import {
  DEFAULT_SETTINGS,
  own,
  withEdits,
  withoutExperiments,
  type ConfigEdit,
  type Guess,
  type Problem,
  type Settings,
} from '../../src/core/api';
import type { Versions } from '../playground/versions';
import type { Connection } from '../worker/connection';
import type { Overview } from '../worker/overview';
import { messageOf } from './errors';
import type { Session } from './session';
import { Store } from './store';

interface AnalysisState {
  /** To the worker that holds what is open. Each load brings a new one. */
  connection: Connection | null;
  /** A new object after each analysis. */
  overview: Overview | null;
  /** As last chosen, which may be ahead of the overview. */
  settings: Settings;
  /** The worker is analysing those. */
  isBusy: boolean;
}

/** The page's hold on the worker's analysis, and the reader's answers and experiments, which steer it. */
export class AnalysisStore extends Store<AnalysisState> {
  private analysed = DEFAULT_SETTINGS;
  private analysing = Promise.resolve();
  /** The answers before and after the last `flipAll`. */
  private lastFlip: Record<'from' | 'to', Settings['guesses']> | null = null;

  constructor(private readonly session: Session) {
    super({ connection: null, overview: null, settings: DEFAULT_SETTINGS, isBusy: false });
  }

  adopt(connection: Connection | null, { overview, settings }: Pick<AnalysisState, 'overview' | 'settings'>): void {
    this.session.events.emit('unloading');
    this.state.connection?.close();
    this.analysed = settings;
    this.analysing = Promise.resolve();
    this.set({ connection, overview, settings, isBusy: false });
  }

  /** Resolves once the worker has analysed the plan with these settings. Changes made meanwhile share the next analysis. */
  applySettings(settings: Settings): Promise<void> {
    this.set({ settings });
    return (this.analysing = this.analysing.then(() => this.analyseLatest()));
  }

  /** The same for a change that the reader makes, and a slide does not merely borrow. */
  editSettings(change: Partial<Settings>): Promise<void> {
    const { settings } = this.state;
    const changed = Object.entries(change).filter(([name, value]) => value !== settings[name as keyof Settings]);
    this.session.events.emit('settingsEdited', Object.fromEntries(changed));
    return this.applySettings({ ...settings, ...change });
  }

  /** Predicts from other sources, in the same worker. Sources with an error leave all as it is. */
  revise(versions: Versions): Promise<Problem[]> {
    const revising = this.analysing.then(async () => {
      const { events, view } = this.session;
      const { connection, settings } = this.state;
      if (!connection) return [];
      // Instance ids are about to change.
      if (view.state.selection ?? view.state.focus) view.set({ selection: null, focus: null });
      const { overview, problems } = await connection.service.revise(versions, settings);
      if (!overview || connection !== this.state.connection) return problems;
      this.analysed = settings;
      this.set({ overview });
      events.emit('filesAdded', { ...view.toSaved(), selection: null, focus: null });
      events.emit('analysed');
      return problems;
    });
    this.analysing = revising.then(
      () => {},
      () => {},
    );
    return revising;
  }

  /** An answer that agrees with Planwalk's own is dropped, so that `Settings.guesses` holds only the flipped ones. */
  answerGuesses(answers: [guess: Pick<Guess, 'id' | 'suggested'>, answer: boolean][]): void {
    const guesses = new Map(Object.entries(this.state.settings.guesses));
    for (const [{ id, suggested }, answer] of answers) {
      if (answer === suggested) guesses.delete(id);
      else guesses.set(id, answer);
    }
    void this.editSettings({ guesses: Object.fromEntries(guesses) });
  }

  /** A flip raises new questions, so a second one goes back to the former answers rather than flipping those too. */
  flipAll(guesses: Pick<Guess, 'id' | 'suggested'>[]): void {
    const from = this.state.settings.guesses;
    if (this.lastFlip?.to === from) void this.editSettings({ guesses: this.lastFlip.from });
    else this.answerGuesses(guesses.map((guess) => [guess, !(own(from, guess.id) ?? guess.suggested)]));
    this.lastFlip = { from, to: this.state.settings.guesses };
  }

  tryEdits(edits: readonly ConfigEdit[]): void {
    void this.editSettings(withEdits(this.state.settings, edits));
  }

  /** Takes an address out of the experiments of these kinds. */
  stopTrying(address: string, ...kinds: ('createFirst' | 'deleteFirst' | 'replace')[]): void {
    const rest = kinds.map((kind) => [kind, this.state.settings[kind].filter((one) => one !== address)]);
    void this.editSettings(Object.fromEntries(rest));
  }

  setDuration(step: string, seconds: number | null): void {
    const { [step]: _former, ...others } = this.state.settings.durations;
    void this.editSettings({ durations: seconds === null ? others : { ...others, [step]: seconds } });
  }

  endExperiments(): void {
    void this.editSettings(withoutExperiments(this.state.settings));
  }

  private async analyseLatest(): Promise<void> {
    const { connection, settings } = this.state;
    if (!connection || settings === this.analysed) return;
    this.set({ isBusy: true });
    const result = await connection.service.reanalyze(settings).catch(messageOf);
    if (connection !== this.state.connection) return;
    if (typeof result === 'string') {
      this.set({ settings: this.analysed, isBusy: false });
      return this.session.loader.set({ problem: `That change was not made. ${result}` });
    }
    this.analysed = settings;
    this.set({ overview: result, isBusy: false });
    this.session.events.emit('analysed');
  }
}
