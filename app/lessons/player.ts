import type { Moment } from '../../src/core/api';
import { FIRST_INSTANT } from '../playback/pace';
import { messageOf } from '../session/errors';
import type { LoadOptions } from '../session/loader';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { readCards, readLesson, readLessonFiles, slugOf, stepsOf, type LessonCard, type LessonStep } from './lesson';

export interface LessonProgress {
  card: LessonCard;
  cards: LessonCard[];
  steps: LessonStep[];
  index: number;
  /** The page has yet to show what the step speaks of. */
  busy: boolean;
}

/** Plays a lesson: opens each part's recording, and drives the settings, the selection and the playhead. */
export class LessonPlayer extends Store<{ progress: LessonProgress | null }> {
  /** What the open files belong to. */
  private openPart: LoadOptions['lesson'];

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
        await this.show({ card, cards, steps, index: Math.min(index, steps.length - 1), busy: true }, false);
      }
      // An exported investigation brings its own notes, which play as its slides.
      else if (await loader.load(readLessonFiles([card.file]), { lesson: card })) slides.step(1);
    } catch (error) {
      loader.set({ problem: `That lesson could not be opened. ${messageOf(error)}` });
    }
  }

  goToStep(index: number, answered = false): void {
    const { progress } = this.state;
    if (!progress) return;
    if (index !== progress.index) this.session.navigation.visit({ lesson: slugOf(progress.card), step: index + 1 });
    void this.show({ ...progress, index }, answered);
  }

  /** The recording stays open, to be explored freely. */
  leave(): void {
    this.session.navigation.visit(null);
    this.stop();
    this.session.slides.end();
  }

  private stop(): void {
    if (!this.state.progress) return;
    this.openPart = undefined;
    this.set({ progress: null });
    this.session.panels.set({ tab: null });
    this.session.panels.showLists(true);
  }

  /** A question is asked with the playhead at the start, and its answer plays the result. */
  private async show(wanted: LessonProgress, answered: boolean): Promise<void> {
    const { loader, panels, slides } = this.session;
    const step = wanted.steps[wanted.index];
    if (!step) return;
    const { part, note } = step;
    const [former, progress] = [this.state.progress, { ...wanted, busy: true }];
    const isWanted = (): boolean => this.state.progress === progress;
    this.set({ progress });
    const isOpen = part === this.openPart && loader.state.progress === null;
    const opened = isOpen || (await loader.load(readLessonFiles(part.files), { lesson: part }));
    if (!isWanted()) return;
    if (!opened) return this.set({ progress: former && { ...former, busy: false } });

    const asking = note.question !== undefined && !answered;
    if (note.list && !asking) panels.showTab(note.list);
    else panels.showLists(false);
    await slides.setUp(part.notes, asking ? { ...note, resource: undefined } : note, answered, isWanted);
    if (note.moment && isWanted()) await this.playTo(asking ? { seconds: 0 } : note.moment, answered, isWanted);
    if (isWanted()) this.set({ progress: { ...wanted, busy: false } });
  }

  private async playTo(moment: Moment, fromTheStart: boolean, isWanted: () => boolean): Promise<void> {
    const { playback } = this.session;
    const [placed] = await this.session.query('placeMoments', [moment]);
    if (!isWanted() || placed?.seconds == null) return;
    const time = 'seconds' in moment ? moment.seconds : Math.max(placed.seconds, FIRST_INSTANT);
    if (fromTheStart) playback.seek(0);
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) playback.seek(time);
    else playback.playTo(time);
  }
}
