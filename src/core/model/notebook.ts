import type { Settings, Side } from './settings';

/** What a reader, or a teacher, writes about an investigation. The page shows it as text, and a postmortem takes it as Markdown. */
export interface Notebook {
  title: string;
  summary: string;
  /** In the order of the slides. */
  notes: Note[];
}

export interface Note {
  id: string;
  text: string;
  /** The address of an instance or a block. */
  resource?: string;
  moment?: Moment;
  /** Settings that take effect when the note is shown as a slide. */
  settings?: Partial<Settings>;
  hcl?: string;
  question?: Question;
}

/** A step's start or end, which follows the step when durations change, or else a fixed time. */
export type Moment = { side: Side; step: string; at: 'start' | 'end' } | { seconds: number };

/** Asks the reader to predict a result before seeing it. */
export interface Question {
  prompt: string;
  choices: string[];
  /** An index into `choices`. */
  answer: number;
  explanation: string;
}

export const EMPTY_NOTEBOOK: Notebook = { title: '', summary: '', notes: [] };

export function isBlank(notebook: Notebook): boolean {
  return notebook.title === '' && notebook.summary === '' && notebook.notes.length === 0;
}
