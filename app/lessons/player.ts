import { DEFAULT_SETTINGS } from '../../src/core/api';
import { inEffect } from '../notes/deck';
import { readSetup } from '../playground/setups';
import type { Versions } from '../playground/versions';
import { messageOf } from '../session/errors';
import type { LoadOptions } from '../session/loader';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import {
  readCards,
  readLesson,
  readLessonFiles,
  slugOf,
  stepsOf,
  type LessonCard,
  type LessonNote,
  type LessonStep,
} from './lesson';

export interface LessonProgress {
  card: LessonCard;
  cards: LessonCard[];
  steps: LessonStep[];
  index: number;
  /** The page has yet to show what the step speaks of. */
  busy: boolean;
}

/** Plays a lesson: opens each part's recording or sources, and has its notes shown as slides. */
export class LessonPlayer extends Store<{ progress: LessonProgress | null }> {
  /** What the open files belong to. */
  private openPart: LoadOptions['lesson'];
  /** What the reader had written when they moved on from an exercise. */
  private readonly attempts = new Map<LessonNote, Versions>();

  constructor(private readonly session: Session) {
    super({ progress: null });
    session.events.on('closed', () => this.stop());
    session.events.on('opened', (_, { lesson }) => {
      // Opening anything else ends the lesson.
      if (!this.state.progress?.steps.some(({ part }) => part === lesson)) this.stop();
      this.openPart = lesson;
    });
  }

  start(card: LessonCard): Promise<void> {
    this.session.navigation.visit({ lesson: slugOf(card), step: 1 });
    return this.resume(slugOf(card), 0);
  }

  /** Shows the step that an address names. */
  async resume(slug: string, index: number): Promise<void> {
    const { loader, slides } = this.session;
    const { progress } = this.state;
    try {
      const cards = progress?.cards ?? (await readCards());
      const card = cards.find((one) => slugOf(one) === slug);
      if (!card) throw new Error('This copy of Planwalk lacks it.');
      if (card.file.endsWith('.json')) {
        const steps = card === progress?.card ? progress.steps : stepsOf(await readLesson(card));
        await this.show({ card, cards, steps, index: Math.min(index, steps.length - 1), busy: true }, null);
      }
      // An exported investigation brings its own notes, which play as its slides.
      else if (await loader.load(readLessonFiles([card.file]), { lesson: card })) slides.start();
    } catch (error) {
      loader.set({ problem: `That lesson could not be opened. ${messageOf(error)}` });
    }
  }

  /** `choice` answers its question. */
  goToStep(index: number, choice: number | null = null): void {
    const { progress } = this.state;
    if (!progress) return;
    if (index !== progress.index) this.session.navigation.visit({ lesson: slugOf(progress.card), step: index + 1 });
    void this.show({ ...progress, index }, choice);
  }

  /** Puts a file of the present set-up into the editor, such as an exercise's solution. */
  async showSource(file: string | undefined): Promise<void> {
    const step = this.step();
    const versions = step?.part.setup && (await readSetup(step.part.setup, file));
    if (versions && step === this.step()) await this.session.playground.show(versions);
  }

  /** The recording or the sources stay open, to be explored freely. */
  leave(): void {
    const { navigation, panels, playground, slides } = this.session;
    const { setup } = this.step()?.part ?? {};
    navigation.visit(setup ? { playground: setup } : null);
    this.stop();
    slides.end();
    if (setup) panels.showLists(false);
    playground.keepDraft();
  }

  /** With the HCL on the screen; from a recording, with the lesson's nearest set-up. */
  goToPlayground(): void {
    const { steps = [], index = 0 } = this.state.progress ?? {};
    const setups = [...steps.slice(index), ...steps.toReversed()].flatMap(({ part }) => part.setup ?? []);
    if (this.step()?.part.setup) this.leave();
    else void this.session.playground.start(setups[0]);
  }

  private step(): LessonStep | undefined {
    const { progress } = this.state;
    return progress?.steps[progress.index];
  }

  private stop(): void {
    if (!this.state.progress) return;
    this.openPart = undefined;
    this.attempts.clear();
    this.set({ progress: null });
    this.session.panels.set({ tab: null });
    this.session.panels.showLists(this.session.playground.state.versions === null);
  }

  private async show(wanted: LessonProgress, choice: number | null): Promise<void> {
    const { loader, panels, playground, slides } = this.session;
    const step = wanted.steps[wanted.index];
    if (!step) return;
    const { part, note } = step;
    const [former, progress] = [this.state.progress, { ...wanted, busy: true }];
    const [left, { versions }] = [this.step()?.note, playground.state];
    if (left?.exercise && versions && !former?.busy) this.attempts.set(left, versions);
    const isWanted = (): boolean => this.state.progress === progress;
    this.set({ progress });
    const opened = await this.open(step, choice !== null, isWanted).catch((error: unknown) => {
      loader.set({ problem: `That step could not be opened. ${messageOf(error)}` });
    });
    if (!isWanted()) return;
    if (!opened) return this.set({ progress: former && { ...former, busy: false } });

    if (note.list && (choice !== null || !note.question)) panels.showTab(note.list);
    else panels.showLists(false);
    await slides.present({ notes: part.notes, opening: DEFAULT_SETTINGS, plays: true }, note, choice, isWanted);
    if (isWanted()) this.set({ progress: { ...wanted, busy: false } });
  }

  /** Resolves to whether the step's recording or sources are on the screen. */
  private async open({ part, note }: LessonStep, answered: boolean, isWanted: () => boolean): Promise<boolean> {
    const { loader, playground } = this.session;
    const isOpen = (): boolean => part === this.openPart && loader.state.progress === null;
    if (!part.setup) return isOpen() || loader.load(readLessonFiles(part.files ?? []), { lesson: part });
    const { source } = inEffect(part.notes, note, answered).findLast((one) => one.source) ?? {};
    const versions = this.attempts.get(note) ?? (await readSetup(part.setup, source));
    if (!isWanted()) return false;
    if (!isOpen()) return playground.open(versions, { lesson: part });
    await playground.show(versions);
    return true;
  }
}
