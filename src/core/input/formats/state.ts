import { field, type JsonObject } from '../../base/json';
import type { StateDocument, StateObject } from '../documents';
import { checkResourceCount } from '../limits';
import { stateShape, type StateJson, type StateModuleJson, type StateResourceJson } from '../plan-json';
import type { TextFile } from '../reader';
import { checkShape, type Format } from '../shape';
import { isRawState, rawStateObjects, REMAKE_STATE } from './raw-state';

const SHOWN_STATE: Format = { title: 'a state', shape: stateShape, remedy: REMAKE_STATE };

/** An empty state is shown as its format version alone. */
function isShownState(object: JsonObject): boolean {
  return (
    'format_version' in object && ('values' in object || Object.keys(object).every((name) => name.endsWith('_version')))
  );
}

export function readState(file: TextFile): StateDocument | null {
  const found = file.objects.find((object) => isShownState(object) || isRawState(object));
  if (!found) return null;
  const objects = isRawState(found) ? rawStateObjects(file.name, found) : shownStateObjects(file.name, found);
  checkResourceCount(file.name, objects.length);
  return { kind: 'state', name: file.name, objects, outputs: found.outputs ?? field(found.values, 'outputs') };
}

function shownStateObjects(name: string, state: JsonObject): StateObject[] {
  const objects: StateObject[] = [];
  forEachResource(checkShape<StateJson>(name, state, SHOWN_STATE).values?.root_module, (resource, address) => {
    const { deposed_key: deposed, values = {}, sensitive_values: sensitive, tainted = false } = resource;
    objects.push({ address, deposed, values, sensitive: sensitive ?? {}, tainted });
  });
  return objects;
}

/** Gives each its full address: Terraform 0.12 leaves out the module and the key. */
export function forEachResource(
  module: StateModuleJson | undefined,
  visit: (resource: StateResourceJson, address: string) => void,
): void {
  for (const resource of module?.resources ?? []) {
    const { address, index } = resource;
    const prefix = module?.address && !address.startsWith('module.') ? `${module.address}.` : '';
    const suffix = index !== undefined && !address.endsWith(']') ? `[${JSON.stringify(index)}]` : '';
    visit(resource, prefix + address + suffix);
  }
  for (const child of module?.child_modules ?? []) forEachResource(child, visit);
}
