import { auditSettings, withoutExperiments, type Progress, type SavedView, type Settings } from '../../src/core/api';
import { messageOf } from '../session/errors';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { OPENING_VIEW } from '../session/view';
import type { AuditReport } from './report';
import { showsAudit } from './settings';

interface AuditState {
  /** Of the present settings. Null until the audit is done, and while something else is shown. */
  report: AuditReport | null;
  progress: Progress | null;
  /** Why it has stopped short. */
  stopped: { reason: string | null } | null;
}

/** Where the reader was. */
interface Place {
  settings: Settings;
  view: SavedView;
}

const UNAUDITED: AuditState = { report: null, progress: null, stopped: null };
const { revealed: _revealed, ...FRESH_VIEW } = { ...OPENING_VIEW, time: 0 };

/** Runs the audit while it is shown, and moves between it, the plan and a replacement that is played. */
export class AuditStore extends Store<AuditState> {
  private running = new AbortController();
  private triesAllFixes = false;
  private places: Partial<Record<'plan' | 'audit', Place>> = {};

  constructor(private readonly session: Session) {
    super(UNAUDITED);
    session.events.on('opened', () => {
      this.triesAllFixes = false;
    });
    for (const event of ['unloading', 'filesAdded'] as const) session.events.on(event, () => (this.places = {}));
    session.analysis.subscribe((now, before) => now.overview !== before.overview && void this.run());
  }

  /** Starts, or goes on from where it was cancelled. */
  async run(): Promise<void> {
    this.running.abort();
    const { signal } = (this.running = new AbortController());
    const { connection, overview } = this.session.analysis.state;
    this.set(UNAUDITED);
    if (!connection || !overview?.isAudit) return;
    try {
      while (!this.state.report) {
        const turn = await connection.query('auditTurn', this.triesAllFixes);
        if (signal.aborted) return;
        this.set('result' in turn ? { report: turn.result, progress: null } : turn);
      }
    } catch (error) {
      if (!signal.aborted) this.set({ progress: null, stopped: { reason: messageOf(error) } });
    }
  }

  cancel(): void {
    this.running.abort();
    this.set({ progress: null, stopped: { reason: null } });
  }

  /** A large stack's fixes are tried only on request. */
  tryFixes(): void {
    this.triesAllFixes = true;
    void this.run();
  }

  showAudit(): Promise<void> {
    const { audit } = this.places;
    return this.goTo(auditSettings(audit?.settings ?? this.session.analysis.state.settings), audit?.view);
  }

  showPlan(): Promise<void> {
    const { plan } = this.places;
    return this.goTo(plan?.settings ?? withoutExperiments(this.session.analysis.state.settings), plan?.view);
  }

  /** Plays a replacement or an edit of the audit on both engines. */
  play(settings: Settings): Promise<void> {
    return this.goTo(settings);
  }

  dropFixes(): void {
    const { analysis } = this.session;
    void analysis.editSettings(auditSettings(withoutExperiments(analysis.state.settings)));
  }

  /** The reader's answers and choice of engines go along wherever they go. */
  private async goTo(wanted: Settings, wantedView = FRESH_VIEW): Promise<void> {
    const { analysis, view } = this.session;
    const { settings, connection } = analysis.state;
    const { engine, guesses, only } = settings;
    const here = showsAudit(settings) ? 'audit' : settings.afterApply ? null : 'plan';
    if (here) this.places[here] = { settings, view: view.toSaved() };
    view.select(null);
    await analysis.editSettings({ ...wanted, engine, guesses, only });
    if (connection === analysis.state.connection) view.restore(wantedView);
  }
}
