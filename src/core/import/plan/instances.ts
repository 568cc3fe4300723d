/** Turns the plan's changes and prior state into instances. */
import { parseAddress, type Address } from '../../base/address';
import { groupBy, unique } from '../../base/collections';
import { isObject } from '../../base/json';
import { plural } from '../../base/words';
import { forEachResource } from '../../input/formats/state';
import type { PlanJson, ResourceChangeJson, StateResourceJson } from '../../input/plan-json';
import type { PlannedAction } from '../../model/plan';
import type { Draft } from '../draft';
import type { InstanceRecord } from '../records';

const ACTIONS = new Map<string, PlannedAction>([
  ['no-op', 'no-op'],
  ['create', 'create'],
  ['update', 'update'],
  ['delete', 'delete'],
  ['read', 'read'],
  ['forget', 'forget'],
  ['delete,create', 'replace'],
  ['create,delete', 'replace'],
  ['forget,create', 'replace'],
  ['create,forget', 'replace'],
]);

export function objectKey(address: string, deposed: string | undefined): string {
  return deposed === undefined ? address : `${address} ${deposed}`;
}

export function addInstances(draft: Draft, plan: PlanJson): void {
  const prior = new Map<string, StateResourceJson>();
  forEachResource(plan.prior_state?.values?.root_module, (resource, address) => {
    prior.set(objectKey(address, resource.deposed_key), resource);
  });
  const vanished = new Set(
    plan.resource_drift?.filter(({ change }) => change.actions[0] === 'delete').map(({ address }) => address),
  );

  for (const entry of plan.resource_changes ?? []) {
    const key = objectKey(entry.address, entry.deposed);
    const address = parseAddress(entry.address);
    if (address) addChange(draft, address, entry, prior.get(key), vanished.has(entry.address));
    else draft.warnings.push(`${JSON.stringify(entry.address)} is not a resource address, so its change is left out.`);
    prior.delete(key);
  }
  warnOfUnknownActions(draft);
  for (const [key, stored] of prior) {
    const address = stored.deposed_key === undefined ? parseAddress(key) : null;
    if (address) addUnlisted(draft, address, key, stored);
  }
}

function warnOfUnknownActions(draft: Draft): void {
  const others = draft.instances.filter(({ action }) => action === 'other');
  for (const [actions, [first, ...rest]] of groupBy(others, ({ rawActions }) => rawActions?.join(', '))) {
    const subjects = `${first?.address}${rest.length ? ` and ${plural(rest.length, 'other')}` : ''}`;
    if (actions !== 'open')
      draft.warnings.push(`Planwalk does not know the action "${actions}" and does not play it: ${subjects}.`);
  }
}

function addChange(
  draft: Draft,
  address: Address,
  entry: ResourceChangeJson,
  stored: StateResourceJson | undefined,
  vanished: boolean,
): void {
  const { change } = entry;
  const actions = change.actions.join();
  const action = ACTIONS.get(actions) ?? 'other';
  const before = isObject(change.before) ? change.before : null;
  const instance = newInstance(draft, address, entry.address, stored, entry.provider_name);
  instance.action = action;
  instance.existed = action !== 'create' && action !== 'read' && address.mode !== 'ephemeral';
  instance.deposed = entry.deposed;
  instance.actionReason = entry.action_reason ?? (stored?.tainted ? 'replace_because_tainted' : undefined);
  instance.previousAddress = entry.previous_address;
  if (action === 'replace') instance.createFirst = actions !== 'delete,create';
  if (entry.deposed !== undefined) instance.createFirst = true;
  if (action === 'other' || (action === 'replace' && actions.includes('forget'))) instance.rawActions = change.actions;
  if (entry.action_reason === 'delete_because_enabled_false') draft.block(instance.block).setsEnabled = true;
  if ((action === 'replace' && actions.includes('forget')) || entry.action_reason?.endsWith('destroy_in_config'))
    draft.block(instance.block).setsDestroy = true;
  if (change.importing) instance.importing = true;
  if (vanished && action === 'create') instance.vanished = true;

  draft.addInstance(instance, {
    before,
    after: isObject(change.after) ? change.after : null,
    unknown: change.after_unknown,
    beforeSensitive: change.before_sensitive,
    afterSensitive: change.after_sensitive,
    replaceSteps: change.replace_paths,
    replacePaths:
      change.replace_paths &&
      unique(change.replace_paths.map((path) => path.filter((step) => typeof step === 'string').join('.'))),
  });
}

function addUnlisted(draft: Draft, address: Address, text: string, stored: StateResourceJson): void {
  const values = stored.values ?? null;
  const instance = newInstance(draft, address, text, stored, stored.provider_name);
  instance.unlisted = true;
  draft.addInstance(instance, {
    before: values,
    after: values,
    beforeSensitive: stored.sensitive_values,
    afterSensitive: stored.sensitive_values,
  });
}

function newInstance(
  draft: Draft,
  address: Address,
  text: string,
  stored: StateResourceJson | undefined,
  provider: string | undefined,
): InstanceRecord {
  const instance = draft.newInstance(address, text);
  const block = draft.block(instance.block);
  if (provider && !block.instances.length)
    block.providerName = /([\w-]+)(?:\.[\w-]+)?$/.exec(provider)?.[1] ?? provider;
  if (stored) instance.storedDependencies = draft.dependencyListOf(stored.depends_on ?? []);
  return instance;
}
