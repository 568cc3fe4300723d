import type { Analysis } from '../../src/core/analysis/analysis';
import { analyze, shownRun } from '../../src/core/analysis/analyze';
import { causeGroups } from '../../src/core/analysis/causes';
import { moduleSteps } from '../../src/core/model/address';
import { labelOf } from '../../src/core/model/lookup';
import { fingerprintOf } from '../../src/core/saved/fingerprint';
import type { SavedWork } from '../../src/core/saved/format';
import type { LinkedView } from '../../src/core/saved/link';
import type { LinkParts } from '../../src/core/saved/link-parts';
import type { Notebook } from '../../src/core/saved/notes';
import { maskNotebook } from '../../src/core/saved/redact';
import type { WorkerState } from '../worker/state';

/** Every name that a view or its settings can hold. */
function* namesIn(analysis: Analysis): Generator<string> {
  const { model, guesses, findings, divergences } = analysis;
  for (const block of model.blocks) yield* [block.address, block.type, block.providerName];
  for (const instance of model.instances)
    yield* [instance.address, labelOf(instance), instance.address.replace(/\[[^[]*\]$/, '')];
  for (const address of new Set(model.instances.map((instance) => instance.moduleAddress))) {
    for (const step of moduleSteps(address)) yield* [step.address, step.address.replace(/\[[^[]*\]$/, '')];
  }
  const steps = analysis.sides.flatMap((side) => [...analysis.runs[side].steps, ...shownRun(analysis, side).steps]);
  for (const { id } of [...steps, ...guesses, ...findings, ...divergences, ...causeGroups(analysis)]) yield id;
}

export const savedQueries = {
  openedWork: ({ investigation }: WorkerState): { saved: SavedWork | null; isRedacted: boolean } => ({
    saved: investigation.saved ?? null,
    isRedacted: investigation.details.holds !== 'clear',
  }),

  fingerprint: ({ investigation }: WorkerState): string => fingerprintOf(investigation.model),

  maskedNotebook: ({ investigation }: WorkerState, notebook: Notebook): Notebook =>
    maskNotebook(notebook, investigation.masker.mask),

  async linkTo({ investigation }: WorkerState, linked: LinkedView): Promise<string> {
    const { writeLink } = await import('../../src/core/saved/link');
    return writeLink(investigation.model, linked);
  },

  async linkedView({ investigation: { model } }: WorkerState, link: LinkParts): Promise<LinkedView | null> {
    const { readLink } = await import('../../src/core/saved/link');
    return readLink(model, link, (settings) => namesIn(analyze(model, settings)));
  },
};
