import type { JsonObject } from '../../base/json';
import type { PlanDocument } from '../documents';
import { MAKE_PLAN_JSON } from '../errors';
import { checkResourceCount } from '../limits';
import type { PlanJson } from '../plan-json';
import type { TextFile } from '../reader';
import { anyObject, checkShape, fields, flag, key, listOf, mapOf, text, type Format, type Shape } from '../shape';
import { stateValues } from './state';

const texts = listOf(text);
const change = fields({ replace_paths: listOf(listOf(key)), importing: anyObject }, { actions: texts });
const resourceChanges = listOf(
  fields(
    { previous_address: text, provider_name: text, deposed: text, action_reason: text },
    { address: text, change },
  ),
);

const repeatable = {
  expressions: anyObject,
  count_expression: anyObject,
  for_each_expression: anyObject,
  depends_on: texts,
};
const configuredModule: Shape = fields({
  resources: listOf(
    fields(
      { ...repeatable, provider_config_key: text, provisioners: listOf(fields({ expressions: anyObject })) },
      { address: text },
    ),
  ),
  outputs: mapOf(fields({ expression: anyObject, depends_on: texts, sensitive: flag })),
  variables: mapOf(fields({ sensitive: flag })),
  module_calls: mapOf(fields({ ...repeatable, source: text, module: (value) => configuredModule(value) })),
});

const checked = { address: fields({ kind: text, to_display: text }), status: text };

/** Mirrors `PlanJson`, which later stages trust. */
const PLAN: Format = {
  title: 'a plan',
  remedy: `It may have been edited. ${MAKE_PLAN_JSON}`,
  shape: fields({
    format_version: text,
    terraform_version: text,
    timestamp: text,
    errored: flag,
    applyable: flag,
    complete: flag,
    variables: mapOf(anyObject),
    resource_changes: resourceChanges,
    resource_drift: resourceChanges,
    output_changes: mapOf(change),
    planned_values: stateValues,
    prior_state: fields({ values: stateValues }),
    configuration: fields({
      provider_config: mapOf(fields({ name: text, module_address: text, expressions: anyObject })),
      root_module: configuredModule,
    }),
    checks: listOf(fields({ ...checked, instances: listOf(fields(checked)) })),
  }),
};

export function isPlan(object: JsonObject): boolean {
  if ('resource_changes' in object || 'action_invocations' in object) return true;
  return 'format_version' in object && ('planned_values' in object || 'configuration' in object);
}

/** Terragrunt prints the plans of several units into one stream. */
export function readPlan(file: TextFile): PlanDocument[] | null {
  const objects = file.objects.filter(isPlan);
  if (objects.length === 0) return null;
  return objects.map((object, index) => {
    const name = objects.length === 1 ? file.name : `${file.name} (plan ${index + 1})`;
    if (Array.isArray(object.resource_changes)) checkResourceCount(name, object.resource_changes.length);
    return { kind: 'plan', name, plan: checkShape<PlanJson>(name, object, PLAN) };
  });
}
