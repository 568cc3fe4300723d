/** Makes each offered fix in the sources, and compares the engine's new plan with what the experiment predicted. */
import { openPlan, type ConfigEdit } from '../../src/core';
import { parseEdit } from '../../src/core/model/edit-flags';
import { DEFAULT_SETTINGS, withEdits } from '../../src/core/model/settings';
import type { Traits } from '../../src/core/model/type-facts';
import { runOf } from '../scores/order';
import { differences, stepDifferences } from './compare';
import type { Planned } from './engine';

export interface FixTrial {
  edits: ConfigEdit[];
  differences: string[];
}

/** `traits` make `terraform_data` stand for a type that has findings. */
export async function tryFixes(
  { files }: Planned,
  planWith: (hcl: string) => Planned,
  traits: Traits,
  most = Infinity,
): Promise<FixTrial[]> {
  const catalog = { name: 'catalog.json', content: JSON.stringify({ terraform_data: { local: false, ...traits } }) };
  const opened = await openPlan([...files, catalog]);
  const { findings, divergences } = (await opened.analyze()).json();
  const fixes = new Map(
    [...divergences, ...findings].flatMap((claim) => claim.fixes.map((fix) => [fix.hcl, fix.flags])),
  );
  const trials: FixTrial[] = [];
  for (const [hcl, flags] of [...fixes].slice(0, most)) {
    const edits = flags.flatMap((flag, place) =>
      place % 2 ? [] : (parseEdit(flag.slice(2) as ConfigEdit['kind'], flags[place + 1] ?? '') ?? []),
    );
    const { createFirst, deleteFirst, edits: others } = withEdits(DEFAULT_SETTINGS, edits);
    const predicted = (await opened.analyze({ createFirst, deleteFirst, edits: others })).json();
    const real = planWith(hcl);
    const planned = (await (await openPlan(real.files)).analyze()).json();
    const run = runOf(predicted, 'opentofu');
    const steps = stepDifferences(run, runOf(planned, 'opentofu'));
    const found = steps.length ? steps : differences(run, real.graph);
    trials.push({ edits, differences: found.map((line) => `with ${flags.join(' ')}: ${line}`) });
  }
  return trials;
}
