/** The parts of `show -json` output that Planwalk reads. Old and trimmed plans lack many of them. */
import type { Json, JsonObject } from '../base/json';

export interface PlanJson {
  format_version?: string;
  terraform_version?: string;
  timestamp?: string;
  errored?: boolean;
  applyable?: boolean;
  complete?: boolean;
  variables?: Record<string, { value?: Json }>;
  resource_changes?: ResourceChangeJson[];
  resource_drift?: ResourceChangeJson[];
  output_changes?: Record<string, ChangeJson>;
  planned_values?: StateValuesJson;
  prior_state?: { values?: StateValuesJson };
  configuration?: ConfigurationJson;
  checks?: CheckJson[];
}

export interface ResourceChangeJson {
  address: string;
  previous_address?: string;
  provider_name?: string;
  deposed?: string;
  action_reason?: string;
  change: ChangeJson;
}

export interface ChangeJson {
  actions: string[];
  before?: Json;
  after?: Json;
  after_unknown?: Json;
  before_sensitive?: Json;
  after_sensitive?: Json;
  replace_paths?: (string | number)[][];
  importing?: JsonObject;
}

export interface StateValuesJson {
  outputs?: Record<string, { sensitive?: boolean; value?: Json }>;
  root_module?: StateModuleJson;
}

export interface StateModuleJson {
  address?: string;
  resources?: StateResourceJson[];
  child_modules?: StateModuleJson[];
}

export interface StateResourceJson {
  address: string;
  index?: string | number;
  provider_name?: string;
  values?: JsonObject;
  sensitive_values?: Json;
  depends_on?: string[];
  tainted?: boolean;
  deposed_key?: string;
}

interface ConfigurationJson {
  provider_config?: Record<string, { name?: string; module_address?: string; expressions?: JsonObject }>;
  root_module?: ModuleJson;
}

export interface RepeatableJson {
  expressions?: JsonObject;
  count_expression?: JsonObject;
  for_each_expression?: JsonObject;
  depends_on?: string[];
}

export interface ModuleJson {
  resources?: (RepeatableJson & {
    address: string;
    provider_config_key?: string;
    provisioners?: { expressions?: JsonObject }[];
  })[];
  outputs?: Record<string, { expression?: JsonObject; depends_on?: string[]; sensitive?: boolean }>;
  variables?: Record<string, { default?: Json; sensitive?: boolean }>;
  module_calls?: Record<string, RepeatableJson & { source?: string; module?: ModuleJson }>;
}

interface CheckJson {
  address?: { kind?: string; to_display?: string };
  status?: string;
  instances?: { address?: { to_display?: string }; status?: string }[];
}
