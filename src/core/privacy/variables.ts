import { own } from '../base/collections';
import { field, type JsonObject, type Value } from '../base/json';
import type { Document, Sources } from '../input/documents';
import type { ModuleJson, PlanJson } from '../input/plan-json';

interface Scope {
  module: ModuleJson;
  /** The arguments of the call, and the module that makes it. Null at the root. */
  call: { expressions: JsonObject | undefined; caller: Scope } | null;
}

/** The variable that an expression passes on whole, as in `password = var.password`. */
function variablePassedOn(expression: Value): string | undefined {
  const references = field(expression, 'references');
  if (!Array.isArray(references) || references.length !== 1) return undefined;
  return /^var\.([\w-]+)$/.exec(String(references[0]))?.[1];
}

/** A variable's default and given value, followed up through the calls that pass it down. */
function valuesOfVariable(plan: PlanJson, start: Scope, startName: string): Value[] {
  const values: Value[] = [];
  let scope = start;
  for (let name: string | undefined = startName; name !== undefined;) {
    values.push(own(scope.module.variables, name)?.default);
    if (!scope.call) return [...values, own(plan.variables, name)?.value];
    const argument = field(scope.call.expressions, name);
    values.push(field(argument, 'constant_value'));
    name = variablePassedOn(argument);
    scope = scope.call.caller;
  }
  return values;
}

function declaredInPlan(plan: PlanJson): Value[] {
  const values: Value[] = [];
  const pending: Scope[] = [{ module: plan.configuration?.root_module ?? {}, call: null }];
  for (let scope = pending.pop(); scope; scope = pending.pop()) {
    for (const [name, variable] of Object.entries(scope.module.variables ?? {})) {
      if (variable?.sensitive) values.push(...valuesOfVariable(plan, scope, name));
    }
    for (const call of Object.values(scope.module.module_calls ?? {})) {
      if (call?.module) pending.push({ module: call.module, call: { expressions: call.expressions, caller: scope } });
    }
  }
  return values;
}

/** The sources still tell which variables are sensitive when the plan's `configuration` was trimmed away. */
function declaredInSources({ configuration }: Sources, plan: PlanJson | undefined): Value[] {
  return [...configuration].flatMap(([path, { variables }]) =>
    variables.flatMap(({ name, sensitiveDefault }) => {
      if (!sensitiveDefault) return [];
      return [sensitiveDefault, path === '' ? own(plan?.variables, name)?.value : undefined];
    }),
  );
}

/** The values and defaults of sensitive variables, in every module. */
export function sensitiveVariables(documents: Document[]): Value[] {
  const plan = documents.find((document) => document.kind === 'plan')?.plan;
  const inSources = documents.flatMap((document) =>
    'sources' in document ? declaredInSources(document.sources, plan) : [],
  );
  return [...(plan ? declaredInPlan(plan) : []), ...inSources];
}
