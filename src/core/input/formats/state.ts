import type { JsonObject } from '../../base/json';
import type { StateDocument, StateObject } from '../documents';
import { checkResourceCount } from '../limits';
import type { StateModuleJson, StateResourceJson, StateValuesJson } from '../plan-json';
import type { TextFile } from '../reader';
import { anyObject, checkShape, fields, flag, key, listOf, mapOf, text, type Format, type Shape } from '../shape';
import { isRawState, rawStateObjects } from './raw-state';

const stateModule: Shape = fields({
  address: text,
  resources: listOf(
    fields(
      {
        index: key,
        provider_name: text,
        values: anyObject,
        depends_on: listOf(text),
        tainted: flag,
        deposed_key: text,
      },
      { address: text },
    ),
  ),
  child_modules: listOf((value) => stateModule(value)),
});

export const stateValues = fields({ outputs: mapOf(fields({ sensitive: flag })), root_module: stateModule });

const SHOWN_STATE: Format = {
  title: 'a state',
  shape: fields({ values: stateValues }),
  remedy: 'Make it again with `tofu show -json > state.json`.',
};

/** An empty state is shown as its format version alone. */
function isShownState(object: JsonObject): boolean {
  return (
    'format_version' in object && ('values' in object || Object.keys(object).every((name) => name.endsWith('_version')))
  );
}

export function readState(file: TextFile): StateDocument | null {
  const found = file.objects.find((object) => isShownState(object) || isRawState(object));
  if (!found) return null;
  const objects = isRawState(found)
    ? rawStateObjects(file.name, found)
    : objectsOf(checkShape<{ values?: StateValuesJson }>(file.name, found, SHOWN_STATE).values?.root_module ?? {});
  checkResourceCount(file.name, objects.length);
  return {
    kind: 'state',
    name: file.name,
    objects,
    outputs: found.outputs ?? (found.values as JsonObject | undefined)?.outputs,
  };
}

function objectsOf(module: StateModuleJson): StateObject[] {
  const own = (module.resources ?? []).map((resource) => ({
    address: fullAddress(module, resource),
    deposed: resource.deposed_key,
    values: resource.values ?? {},
    sensitive: resource.sensitive_values ?? {},
    dependencies: resource.depends_on ?? [],
    tainted: resource.tainted ?? false,
    providerName: resource.provider_name,
  }));
  return [...own, ...(module.child_modules ?? []).flatMap(objectsOf)];
}

/** Terraform 0.12 leaves the module and the key out of a state's addresses. */
function fullAddress(module: StateModuleJson, { address, index }: StateResourceJson): string {
  const prefix = module.address && !address.startsWith('module.') ? `${module.address}.` : '';
  const suffix = index !== undefined && !address.endsWith(']') ? `[${JSON.stringify(index)}]` : '';
  return prefix + address + suffix;
}
