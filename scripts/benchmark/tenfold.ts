/** Makes a plan ten times the size of the large recording, by repeating its cells under new keys and ids. */
import type { PlanJson } from '../../src/core/input/plan-json';

const COPIES = 10;

export function tenfold(text: string): string {
  const plan = JSON.parse(text) as PlanJson & { relevant_attributes?: unknown[] };
  const prior = plan.prior_state?.values?.root_module;
  const planned = plan.planned_values?.root_module;
  plan.resource_changes = repeated(plan.resource_changes);
  plan.resource_drift = repeated(plan.resource_drift);
  plan.relevant_attributes = repeated(plan.relevant_attributes);
  if (prior) prior.child_modules = repeated(prior.child_modules);
  if (planned) planned.child_modules = repeated(planned.child_modules);
  return JSON.stringify(plan);
}

function repeated<T>(items: T[] = []): T[] {
  const text = JSON.stringify(items);
  return Array.from({ length: COPIES }, (_, copy) => {
    // Ids must differ between copies, or matching by value would have less to tell apart than in a real plan.
    const renamed = text
      .replace(/cell(\d\d)/g, `cell${copy}$1`)
      .replace(/(?<=[-/])[\da-f](?=[\da-f]{7,16}\b)/g, String(copy));
    return JSON.parse(renamed) as T[];
  }).flat();
}
