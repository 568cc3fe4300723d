/** Plays a lesson: opens each part's recording, and drives the settings, the selection and the playhead. */
import { create } from 'zustand';
import type { Moment } from '../../src/core/api';
import { endSlides, stageNote, stepSlides } from '../notes/slides';
import { useNotes } from '../notes/store';
import { FIRST_INSTANT } from '../playback/pace';
import { showLists, showTab, usePanels } from '../store/panels';
import { playTo, seek } from '../store/playback';
import { query } from '../store/query';
import { loadFiles, useSession } from '../store/session';
import { stepsOf, type LessonCard, type LessonPart, type LessonStep } from './lesson';
import { readLesson, readLessonFiles } from './library';

export interface Walk {
  card: LessonCard;
  cards: LessonCard[];
  steps: LessonStep[];
  index: number;
  /** The page has yet to show what the step speaks of. */
  busy: boolean;
}

export const useWalk = create<{ walk: Walk | null }>(() => ({ walk: null }));

/** The part whose files are open, and the one on its way. */
let openPart: LessonPart | null = null;
let comingPart: LessonPart | null = null;
let turn = 0;

// Opening anything else ends the lesson.
useSession.subscribe((session, before) => {
  const replaced = session.investigation !== before.investigation;
  if (replaced && comingPart) openPart = comingPart;
  else if (useWalk.getState().walk && (replaced || (before.overview && !session.overview))) dropWalk();
});

function dropWalk(): void {
  turn++;
  openPart = comingPart = null;
  useWalk.setState({ walk: null });
  usePanels.setState({ tab: null });
  showLists(true);
}

/** The recording stays open, to be explored freely. */
export function leaveLesson(): void {
  dropWalk();
  endSlides();
}

async function openFilesOf(part: LessonPart): Promise<boolean> {
  if (part === openPart && comingPart === null) return true;
  comingPart = part;
  const opened = await loadFiles(readLessonFiles(part.files), { replace: true });
  if (comingPart === part) comingPart = null;
  return opened;
}

async function goToMoment(moment: Moment, fromTheStart: boolean): Promise<void> {
  const asked = turn;
  const [placed] = await query('placeMoments', [moment]);
  if (asked !== turn || placed?.seconds == null) return;
  const time = 'seconds' in moment ? moment.seconds : Math.max(placed.seconds, FIRST_INSTANT);
  if (fromTheStart) seek(0);
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) seek(time);
  else playTo(time);
}

/** A question is asked with the playhead at the start, and its answer plays the result. */
async function show(walk: Walk, answered: boolean): Promise<void> {
  const step = walk.steps[walk.index];
  if (!step) return;
  const { part, note } = step;
  const mine = ++turn;
  const former = useWalk.getState().walk;
  useWalk.setState({ walk: { ...walk, busy: true } });
  const opened = await openFilesOf(part);
  if (mine !== turn) return;
  if (!opened) return useWalk.setState({ walk: former && { ...former, busy: false } });

  const asking = note.question !== undefined && !answered;
  if (note.list && !asking) showTab(note.list);
  else showLists(false);
  await stageNote(part.notes, asking ? { ...note, resource: undefined } : note, answered, () => mine === turn);
  if (mine !== turn) return;
  if (note.moment) await goToMoment(asking ? { seconds: 0 } : note.moment, answered);
  if (mine === turn) useWalk.setState({ walk: { ...walk, busy: false } });
}

export function goToStep(index: number, answered = false): void {
  const { walk } = useWalk.getState();
  if (walk) void show({ ...walk, index }, answered);
}

/** An exported investigation brings its own notes, which play as its slides. */
async function startExport(card: LessonCard): Promise<void> {
  if (!(await loadFiles(readLessonFiles([card.file]), { replace: true }))) return;
  const { saved } = await query('openedWork');
  if (!saved?.notebook.notes.length) return;
  if (useNotes.getState().notebook.notes.length > 0) return stepSlides(1);
  const stop = useNotes.subscribe(({ notebook }) => {
    if (notebook.notes.length === 0) return;
    stop();
    queueMicrotask(() => stepSlides(1));
  });
}

export async function startLesson(card: LessonCard, cards: LessonCard[]): Promise<void> {
  try {
    if (!card.file.endsWith('.json')) return await startExport(card);
    await show({ card, cards, steps: stepsOf(await readLesson(card)), index: 0, busy: true }, false);
  } catch (error) {
    useSession.setState({ problem: `That lesson could not be opened. ${error instanceof Error ? error.message : ''}` });
  }
}
