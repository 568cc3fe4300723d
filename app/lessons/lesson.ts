import type { Note } from '../../src/core/api';
import { hasPublicFile, readPublicFile } from '../saved/public-files';
import type { Tab } from '../session/panels';

/** An entry of `public/lessons/index.json`. Every path is relative to that folder. */
export interface LessonCard {
  title: string;
  summary: string;
  /** A lesson's JSON, or an exported investigation. */
  file: string;
}

/** A note as in any investigation, which may also open one of the lists. */
interface LessonNote extends Note {
  list?: Tab;
}

/** One recording, and the walk through it. */
export interface LessonPart {
  files: string[];
  notes: LessonNote[];
}

export interface Lesson {
  parts: LessonPart[];
}

export interface LessonStep {
  part: LessonPart;
  note: LessonNote;
  /** The latest that a note has shown. */
  hcl: string | undefined;
}

const LESSONS_FOLDER = 'lessons';

export function stepsOf({ parts }: Lesson): LessonStep[] {
  let hcl: string | undefined;
  return parts.flatMap((part) => part.notes.map((note) => ({ part, note, hcl: (hcl = note.hcl ?? hcl) })));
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
