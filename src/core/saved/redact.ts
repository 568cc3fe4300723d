import type { Note, Notebook } from '../model/notebook';
import type { Mask } from '../privacy/masker';
import { packRow } from './details';
import type { Investigation, SavedInvestigation, SavedRow, SavedWork } from './format';
import { withoutValues } from './mask-model';

export interface RedactOptions {
  /** Keep the structure only: no values, sources or error messages. */
  dropValues: boolean;
}

function maskNote({ hcl, question, ...note }: Note, mask: Mask): Note {
  return {
    ...note,
    text: mask(note.text),
    ...(hcl !== undefined && { hcl: mask(hcl) }),
    ...(question && {
      question: {
        prompt: mask(question.prompt),
        choices: question.choices.map(mask),
        answer: question.answer,
        explanation: mask(question.explanation),
      },
    }),
  };
}

/** People paste log lines into their notes. */
export function maskNotebook({ title, summary, notes }: Notebook, mask: Mask): Notebook {
  return { title: mask(title), summary: mask(summary), notes: notes.map((note) => maskNote(note, mask)) };
}

const INSTANCES_PER_TURN = 200;

/** Pauses now and then, so that the page's worker goes on answering while a large plan is saved. */
async function maskedValues({ model, details }: Investigation): Promise<SavedRow[][]> {
  const values: SavedRow[][] = [];
  for (const id of model.instances.keys()) {
    values.push(details.valuesOf(id, false).map(packRow));
    if (values.length % INSTANCES_PER_TURN === 0) await new Promise((resume) => setTimeout(resume));
  }
  return values;
}

/** All that may leave the page: an export is this and nothing else. */
export async function redact(
  investigation: Investigation,
  work: SavedWork,
  options: RedactOptions,
): Promise<SavedInvestigation> {
  const { model, details, masker } = investigation;
  const maskedWork = { ...work, notebook: maskNotebook(work.notebook, masker.maskProse) };
  const sideChanges = details
    .sideChanges(false)
    .map((change) => ({ ...change, rows: options.dropValues ? [] : change.rows.map(packRow) }));
  if (options.dropValues || details.holds === 'none') {
    return { model: withoutValues(model), values: null, sideChanges, sources: null, work: maskedWork };
  }
  return {
    model,
    values: await maskedValues(investigation),
    sideChanges,
    sources: model.blocks.map(({ instances: [first] }) =>
      first === undefined ? null : details.sourceOf(first, false),
    ),
    work: maskedWork,
  };
}
