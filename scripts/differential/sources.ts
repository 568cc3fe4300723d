/** Compares the prediction from two versions of the sources with the engine's plan for the same change. */
import { openSources, type JsonReport, type PlanFile } from '../../src/core';
import { callsOf, runOf } from '../scores/order';
import { differences } from './compare';
import type { Files, Version } from './configuration';

function inFolder(folder: string, files: Files): PlanFile[] {
  return Object.entries(files).map(([path, content]) => ({ name: `${folder}/${path}`, content }));
}

/** `real` is the report on the engine's plan, and `graph` its apply graph. */
export async function sourcesDifferences(
  change: Record<Version, Files>,
  real: JsonReport,
  graph: string | null,
): Promise<string[]> {
  const opened = await openSources(inFolder('before', change.before), inFolder('after', change.after));
  const run = runOf((await opened.analyze()).json(), 'opentofu');
  const [ours = [], theirs = []] = [run, runOf(real, 'opentofu')].map((one) => callsOf(one).map(({ id }) => id));
  const steps = [
    ...ours.filter((id) => !theirs.includes(id)).map((id) => `${id} is invented`),
    ...theirs.filter((id) => !ours.includes(id)).map((id) => `${id} is missed`),
  ];
  return (steps.length > 0 ? steps : differences(run, graph)).map((text) => `from the sources alone: ${text}`);
}
