/** Compares the prediction from two versions of the sources with the engine's plan for the same change. */
import { openSources, type JsonReport, type PlanFile } from '../../src/core';
import { runOf } from '../scores/order';
import { differences, stepDifferences } from './compare';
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
  const steps = stepDifferences(run, runOf(real, 'opentofu'));
  // Sources do not say which tool runs them, so their order is OpenTofu's. Terraform's differs in repeated modules.
  const isOrderComparable = steps.length === 0 && real.plan?.tool === 'OpenTofu';
  return (isOrderComparable ? differences(run, graph) : steps).map((text) => `from the sources alone: ${text}`);
}
