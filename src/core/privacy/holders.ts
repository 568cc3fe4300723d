import { isObject, type Json } from '../base/json';
import type { Document } from '../input/documents';
import type { PlanJson, StateModuleJson } from '../input/plan-json';
import { childOf } from './marks';

/** One copy of an object's values, from any file. An object has several: before, after, in each state. */
export interface Holder {
  address: string;
  values: Json | undefined;
  /** Mirrors `values`, with `true` where they are sensitive. */
  marks: Json | undefined;
}

const WELL_KNOWN_SECRET = /(^|_)(password|secret|secret_key|secret_string|secret_data|private_key|private_key_pem)$/;

/** Old plans have no marks, and old states lack the provider's. There, the usual names stand in for them. */
function withWellKnownMarks(values: Json | undefined, marks: Json | undefined): Json | undefined {
  if (!isObject(values) || marks === true) return marks;
  const names = Object.keys(values).filter((name) => typeof values[name] === 'string' && WELL_KNOWN_SECRET.test(name));
  return { ...(isObject(marks) ? marks : {}), ...Object.fromEntries(names.map((name) => [name, true])) };
}

function* holdersInState(root: StateModuleJson | undefined): Generator<Holder> {
  const pending = root ? [root] : [];
  for (let module = pending.pop(); module; module = pending.pop()) {
    for (const { address, values, sensitive_values: marks } of module.resources ?? []) {
      // A data source that was read while planning is in no change, so it has no other marks.
      const isData = /(^|\.)data\./.test(address);
      yield { address, values, marks: isData || marks === undefined ? withWellKnownMarks(values, marks) : marks };
    }
    for (const child of module.child_modules ?? []) pending.push(child);
  }
}

function* holdersInPlan(plan: PlanJson): Generator<Holder> {
  for (const { address, change } of [...(plan.resource_changes ?? []), ...(plan.resource_drift ?? [])]) {
    const { before, after } = change;
    yield { address, values: before, marks: change.before_sensitive ?? withWellKnownMarks(before, undefined) };
    yield { address, values: after, marks: change.after_sensitive ?? withWellKnownMarks(after, undefined) };
  }
  yield* holdersInState(plan.prior_state?.values?.root_module);
  yield* holdersInState(plan.planned_values?.root_module);
}

export function* holdersIn(document: Document): Generator<Holder> {
  if (document.kind === 'plan') yield* holdersInPlan(document.plan);
  const objects =
    document.kind === 'state'
      ? document.objects
      : document.kind === 'binary-plan'
        ? [...document.state, ...document.previousState]
        : [];
  for (const { address, values, sensitive } of objects) yield { address, values, marks: sensitive };
}

export interface SensitiveOutput {
  values: Json | undefined;
  marks: Json | undefined;
  /** Its expression reads more than variables, so it may only be repeating a resource's attribute. */
  readsResources: boolean;
}

function* outputsInPlan(plan: PlanJson): Generator<SensitiveOutput> {
  function readsResources(name: string): boolean {
    const output = childOf(plan.configuration?.root_module?.outputs as Json | undefined, name);
    const references = childOf(childOf(output, 'expression'), 'references');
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
    yield { values: childOf(output, 'value'), marks: childOf(output, 'sensitive'), readsResources: true };
  }
}
