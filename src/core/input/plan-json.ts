/** The parts of `show -json` output that Planwalk reads. Old and trimmed plans lack many of them. */
import {
  anyJson,
  anyObject,
  essential,
  fields,
  flag,
  key,
  lazy,
  listOf,
  mapOf,
  text,
  type Checked,
  type Shape,
} from './shape';

const texts = listOf(text);
const mark = essential(flag);

const change = fields(
  {
    before: anyJson,
    after: anyJson,
    after_unknown: anyJson,
    before_sensitive: anyJson,
    after_sensitive: anyJson,
    replace_paths: listOf(listOf(key)),
    importing: anyObject,
  },
  { actions: texts },
);
const resourceChange = fields(
  { previous_address: text, provider_name: text, deposed: essential(text), action_reason: text },
  { address: text, change },
);

const stateResource = fields(
  {
    index: key,
    provider_name: text,
    values: essential(anyObject),
    sensitive_values: anyJson,
    depends_on: texts,
    tainted: flag,
    deposed_key: essential(text),
  },
  { address: text },
);
const stateModule: Shape<StateModuleJson> = fields({
  address: text,
  resources: essential(listOf(stateResource)),
  child_modules: essential(listOf(lazy(() => stateModule))),
});
const stateValues = fields({ outputs: mapOf(fields({ sensitive: mark, value: anyJson })), root_module: stateModule });
export const stateShape = fields({ values: stateValues });

const repeatable = {
  expressions: anyObject,
  count_expression: anyObject,
  for_each_expression: anyObject,
  depends_on: texts,
};
const resource = fields(
  { ...repeatable, provider_config_key: text, provisioners: listOf(fields({ expressions: anyObject })) },
  { address: text },
);
const output = fields({ expression: anyObject, depends_on: texts, sensitive: mark });
const variable = fields({ sensitive: mark, default: anyJson });
const configuredModule: Shape<ModuleJson> = fields({
  resources: listOf(resource),
  actions: listOf(resource),
  outputs: mapOf(output),
  variables: essential(mapOf(variable)),
  module_calls: essential(mapOf(fields({ ...repeatable, source: text, module: lazy(() => configuredModule) }))),
});

const invocation = fields(
  {
    provider_name: text,
    config_values: anyObject,
    config_sensitive: anyJson,
    config_unknown: anyJson,
    lifecycle_action_trigger: fields({
      triggering_resource_address: text,
      action_trigger_event: text,
      action_trigger_block_index: key,
      actions_list_index: key,
    }),
  },
  { address: text },
);

const check = { address: fields({ kind: text, to_display: text }), status: text };

export const planShape = fields({
  format_version: text,
  terraform_version: text,
  timestamp: text,
  errored: mark,
  applyable: flag,
  complete: flag,
  variables: essential(mapOf(fields({ value: anyJson }))),
  resource_changes: essential(listOf(resourceChange)),
  resource_drift: listOf(resourceChange),
  action_invocations: listOf(invocation),
  output_changes: mapOf(change),
  planned_values: stateValues,
  prior_state: stateShape,
  configuration: fields({
    provider_config: mapOf(fields({ name: text, full_name: text, module_address: text, expressions: anyObject })),
    root_module: configuredModule,
  }),
  checks: listOf(fields({ ...check, instances: listOf(fields(check)) })),
});

export type PlanJson = Checked<typeof planShape>;
export type StateJson = Checked<typeof stateShape>;
export type ChangeJson = Checked<typeof change>;
export type ResourceChangeJson = Checked<typeof resourceChange>;
export type InvocationJson = Checked<typeof invocation>;
export type StateResourceJson = Checked<typeof stateResource>;
export type RepeatableJson = Omit<Checked<typeof resource>, 'address'>;

// Modules nest, and a recursive type cannot be inferred.
export interface StateModuleJson {
  address?: string;
  resources?: StateResourceJson[];
  child_modules?: StateModuleJson[];
}

export interface ModuleJson {
  resources?: Checked<typeof resource>[];
  actions?: Checked<typeof resource>[];
  outputs?: Record<string, Checked<typeof output>>;
  variables?: Record<string, Checked<typeof variable>>;
  module_calls?: Record<string, RepeatableJson & { source?: string; module?: ModuleJson }>;
}
