import { own } from '../base/collections';
import { field, isObject, type Value } from '../base/json';
import { isSecretName } from '../base/marks';
import type { Document, StateObject } from '../input/documents';
import { forEachResource } from '../input/formats/state';
import type { PlanJson } from '../input/plan-json';

/** One copy of an object's values, from any file. An object has several: before, after, in each state. */
export interface Holder {
  address: string;
  values: Value;
  /** Mirrors `values`, with `true` where they are sensitive. */
  marks: Value;
}

/** Old plans have no marks, and old states lack the provider's. There, the usual names stand in for them. */
function withWellKnownMarks(values: Value, marks: Value): Value {
  if (!isObject(values) || marks === true) return marks;
  const names = Object.keys(values).filter((name) => typeof values[name] === 'string' && isSecretName(name));
  return { ...(isObject(marks) ? marks : {}), ...Object.fromEntries(names.map((name) => [name, true])) };
}

function forEachHolderInPlan(plan: PlanJson, visit: (holder: Holder) => void): void {
  for (const { address, change } of [...(plan.resource_changes ?? []), ...(plan.resource_drift ?? [])]) {
    const { before, after } = change;
    visit({ address, values: before, marks: change.before_sensitive ?? withWellKnownMarks(before, undefined) });
    visit({ address, values: after, marks: change.after_sensitive ?? withWellKnownMarks(after, undefined) });
  }
  for (const { address, config_values: values, config_sensitive: marks } of plan.action_invocations ?? [])
    visit({ address, values, marks });
  for (const state of [plan.prior_state?.values, plan.planned_values]) {
    forEachResource(state?.root_module, ({ address, values, sensitive_values: marks }) => {
      // A data source that was read while planning is in no change, so it has no other marks.
      const isData = address.startsWith('data.') || address.includes('.data.');
      visit({ address, values, marks: isData || marks === undefined ? withWellKnownMarks(values, marks) : marks });
    });
  }
}

function stateObjectsIn(document: Document): StateObject[] {
  if (document.kind === 'binary-plan') return [...document.state, ...document.previousState];
  return document.kind === 'state' ? document.objects : [];
}

export function forEachHolder(document: Document, visit: (holder: Holder) => void): void {
  if (document.kind === 'plan') forEachHolderInPlan(document.plan, visit);
  for (const { address, values, sensitive } of stateObjectsIn(document)) visit({ address, values, marks: sensitive });
}

export interface SensitiveOutput {
  values: Value;
  marks: Value;
  /** Its expression reads more than variables, so it may only be repeating a resource's attribute. */
  readsResources: boolean;
}

function* outputsInPlan(plan: PlanJson): Generator<SensitiveOutput> {
  function readsResources(name: string): boolean {
    const references = field(own(plan.configuration?.root_module?.outputs, name)?.expression, 'references');
    return Array.isArray(references) && references.some((reference) => !String(reference).startsWith('var.'));
  }
  for (const [name, change] of Object.entries(plan.output_changes ?? {})) {
    yield { values: change?.before, marks: change?.before_sensitive, readsResources: readsResources(name) };
    yield { values: change?.after, marks: change?.after_sensitive, readsResources: readsResources(name) };
  }
  for (const state of [plan.prior_state?.values, plan.planned_values]) {
    for (const [name, output] of Object.entries(state?.outputs ?? {})) {
      yield { values: output?.value, marks: output?.sensitive, readsResources: readsResources(name) };
    }
  }
}

export function* outputsIn(document: Document): Generator<SensitiveOutput> {
  if (document.kind === 'plan') yield* outputsInPlan(document.plan);
  if (document.kind !== 'state' || !isObject(document.outputs)) return;
  for (const output of Object.values(document.outputs)) {
    // A state has no expressions, and most outputs read a resource.
    yield { values: field(output, 'value'), marks: field(output, 'sensitive'), readsResources: true };
  }
}
