import { inModule } from '../base/address';
import { field, isObject, type Value } from '../base/json';
import type { Configuration, ModuleConfig, Read, Reference, Repeatable } from './configuration';
import type { ModuleJson, PlanJson, RepeatableJson } from './plan-json';
import { parseReference, parseReferenceList } from './references';

export interface PlanConfiguration {
  modules: Configuration;
  /** By the plan's own key. */
  providers: Map<string, { modulePath: string; references: Reference[] }>;
}

/** Reads the plan's `configuration`, which has no locals, `lifecycle` or `dynamic` blocks. */
export function readPlanConfiguration(plan: PlanJson): PlanConfiguration {
  const reader = new ExpressionReader(plan.format_version !== '0.1');
  const modules: Configuration = new Map();
  const addModule = (path: string, module: ModuleJson): void => {
    modules.set(path, readModule(module, reader));
    for (const [name, call] of Object.entries(module.module_calls ?? {})) {
      addModule(inModule(path, `module.${name}`), call.module ?? {});
    }
  };
  if (plan.configuration?.root_module) addModule('', plan.configuration.root_module);

  const providers: PlanConfiguration['providers'] = new Map();
  for (const [key, provider] of Object.entries(plan.configuration?.provider_config ?? {})) {
    providers.set(key, { modulePath: provider.module_address ?? '', references: reader.allIn(provider.expressions) });
  }
  return { modules, providers };
}

function readModule(module: ModuleJson, reader: ExpressionReader): ModuleConfig {
  return {
    resources: [...(module.resources ?? []), ...(module.actions ?? [])].map((resource) => ({
      ...readRepeatable(resource.address, resource, reader),
      provisioning: (resource.provisioners ?? []).flatMap(({ expressions }) => reader.allIn(expressions)),
      providerKey: resource.provider_config_key,
    })),
    calls: Object.entries(module.module_calls ?? {}).map(([name, call]) => ({
      ...readRepeatable(name, call, reader),
      source: call.source,
    })),
    outputs: Object.entries(module.outputs ?? {}).map(([name, output]) => ({
      name,
      references: reader.references(output.expression),
      waits: readDependsOn(output.depends_on),
    })),
    variables: Object.entries(module.variables ?? {}).map(([name, variable]) => ({
      name,
      references: [],
      waits: [],
      default: variable.default,
    })),
    locals: [],
  };
}

function readRepeatable(name: string, block: RepeatableJson, reader: ExpressionReader): Repeatable {
  const repetition = block.count_expression ?? block.for_each_expression;
  return {
    name,
    arguments: reader.body(block.expressions),
    repetition: repetition && {
      kind: block.count_expression ? 'count' : 'for_each',
      references: reader.references(repetition),
    },
    dependsOn: readDependsOn(block.depends_on),
  };
}

function readDependsOn(entries: string[] = []): Reference[] {
  return entries.flatMap((entry) => parseReference(entry) ?? []);
}

class ExpressionReader {
  constructor(private readonly hasPrefixes: boolean) {}

  references(expression: Value): Reference[] {
    const entries = field(expression, 'references');
    if (!Array.isArray(entries)) return [];
    return parseReferenceList(
      entries.filter((entry) => typeof entry === 'string'),
      this.hasPrefixes,
    );
  }

  allIn(body: Value): Reference[] {
    return this.body(body).flatMap((read) => read.references);
  }

  body(body: Value, blocks: string[] = [], reads: Read[] = []): Read[] {
    if (!isObject(body)) return reads;
    for (const [name, value] of Object.entries(body)) {
      const at = [...blocks, name];
      if (isExpression(value)) {
        reads.push({
          at,
          blockDepth: blocks.length,
          references: this.references(value),
          constant: field(value, 'constant_value'),
        });
      } else {
        for (const nested of Array.isArray(value) ? value : [value]) this.body(nested, at, reads);
      }
    }
    return reads;
  }
}

/** An expression is `{constant_value}`, `{references}` or `{}`; anything else is a nested block. */
function isExpression(value: Value): boolean {
  if (!isObject(value)) return false;
  const { references } = value;
  if (Array.isArray(references)) return references.every((entry) => typeof entry === 'string');
  return 'constant_value' in value || Object.keys(value).length === 0;
}
