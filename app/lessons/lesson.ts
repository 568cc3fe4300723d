import type { Note, PlannedAction } from '../../src/core/api';
import { hasPublicFile, readPublicFile } from '../saved/public-files';
import type { Tab } from '../session/panels';

/** An entry of `public/lessons/index.json`. Every path is relative to that folder. */
export interface LessonCard {
  title: string;
  summary: string;
  /** A lesson's JSON, or an exported investigation. */
  file: string;
}

/** What an exercise asks for, beyond an apply that loses nothing and cannot fail: that the change is still made. */
export interface Goal {
  /** What must still happen to each of these blocks. */
  actions?: Record<string, PlannedAction>;
  /** How many objects of each block there must be at the end. */
  leaves?: Record<string, number>;
}

export interface Exercise {
  goal: Goal;
  hint: string;
  /** A file of the part's set-up. */
  solution: string;
  /** Shown once it is solved. */
  explanation: string;
}

/** A note as in any investigation, with what only a lesson can do. */
export interface LessonNote extends Note {
  list?: Tab;
  /** The file of the part's set-up that is the edited version from here on. */
  source?: string;
  exercise?: Exercise;
}

/** A recording's files, or else a set-up of the playground; and the walk through it. */
export interface LessonPart {
  files?: string[];
  setup?: string;
  notes: LessonNote[];
}

export interface Lesson {
  parts: LessonPart[];
}

export interface LessonStep {
  part: LessonPart;
  note: LessonNote;
}

const LESSONS_FOLDER = 'lessons';

export function stepsOf({ parts }: Lesson): LessonStep[] {
  return parts.flatMap((part) => part.notes.map((note) => ({ part, note })));
}

async function readJson<T>(path: string): Promise<T> {
  return JSON.parse(await (await readPublicFile(`${LESSONS_FOLDER}/${path}`)).text()) as T;
}

/** The offline page leaves out large files, and with them their lessons. */
export async function readCards(): Promise<LessonCard[]> {
  const cards = await readJson<LessonCard[]>('index.json');
  return cards.filter(({ file }) => hasPublicFile(`${LESSONS_FOLDER}/${file}`));
}

/** What stands for it in an address. */
export function slugOf({ file }: LessonCard): string {
  return file.replace(/\.\w+$/, '');
}

export function readLesson(card: LessonCard): Promise<Lesson> {
  return readJson(card.file);
}

export function readLessonFiles(paths: string[]): Promise<File[]> {
  return Promise.all(
    paths.map(async (path) => {
      const name = path.slice(path.lastIndexOf('/') + 1).replace(/\.gz$/, '');
      return new File([await readPublicFile(`${LESSONS_FOLDER}/${path}`)], name);
    }),
  );
}
