import type { Note } from '../../src/core/api';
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

export const LESSONS_FOLDER = 'lessons';

export function stepsOf({ parts }: Lesson): LessonStep[] {
  let hcl: string | undefined;
  return parts.flatMap((part) => part.notes.map((note) => ({ part, note, hcl: (hcl = note.hcl ?? hcl) })));
}
