import {
  analyze,
  causeGroups,
  fingerprintOf,
  labelOf,
  maskNotebook,
  moduleSteps,
  readLink,
  shownRun,
  SIDES,
  writeLink,
  type Analysis,
  type ConfigEdit,
  type LinkedView,
  type LinkParts,
  type Notebook,
} from '../../src/core/api';
import type { WorkerState } from '../worker/state';
import { namesOf, type Names } from './carry-view';

/** An edit may read these of a resource of which nothing reads them yet. */
const USUAL_ATTRIBUTES = ['id', 'arn', 'name'];

/** Every name that a view or its settings can hold. */
function* namesIn(analysis: Analysis): Generator<string> {
  const { model, guesses, findings, divergences } = analysis;
  for (const block of model.blocks) yield* [block.address, block.type, block.providerName, ...block.written];
  for (const { previousAddress, arguments: written, attributes } of model.instances)
    yield* [previousAddress ?? '', ...written.map(({ path }) => path), ...Object.keys(attributes)];
  yield* USUAL_ATTRIBUTES;
  for (const instance of model.instances)
    yield* [instance.address, labelOf(instance), instance.address.replace(/\[[^[]*\]$/, '')];
  for (const address of new Set(model.instances.map((instance) => instance.moduleAddress))) {
    for (const step of moduleSteps(address)) yield* [step.address, step.address.replace(/\[[^[]*\]$/, '')];
  }
  const steps = SIDES.flatMap((side) => [...analysis.runs[side].steps, ...shownRun(analysis, side).steps]);
  for (const { id } of [...steps, ...guesses, ...findings, ...divergences, ...causeGroups(analysis)]) yield id;
}

function* offeredIn({ findings, outcomes, fixesFor }: Analysis): Generator<ConfigEdit> {
  for (const { id } of [...findings, ...outcomes]) yield* fixesFor(id).flatMap(({ edits }) => edits);
}

export const savedQueries = {
  fingerprint: ({ investigation }: WorkerState): string => fingerprintOf(investigation.model),

  maskedNotebook: ({ investigation }: WorkerState, notebook: Notebook): Notebook =>
    maskNotebook(notebook, investigation.masker.maskProse),

  names: ({ investigation }: WorkerState): Names => namesOf(investigation.model),

  linkTo({ investigation }: WorkerState, linked: LinkedView): string {
    return writeLink(investigation.model, linked);
  },

  linkedView({ investigation: { model } }: WorkerState, link: LinkParts): LinkedView | null {
    return readLink(
      model,
      link,
      (settings) => namesIn(analyze(model, settings)),
      (settings) => offeredIn(analyze(model, settings)),
    );
  },
};
