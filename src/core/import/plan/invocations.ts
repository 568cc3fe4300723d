/** Turns Terraform's `action_invocations` into instances. */
import { parseAddress } from '../../base/address';
import type { InvocationJson, PlanJson } from '../../input/plan-json';
import type { Draft } from '../draft';

/** Those of one resource are added in the order in which they run. */
export function addInvocations(draft: Draft, plan: PlanJson): void {
  const counts = new Map<string, number>();
  for (const entry of (plan.action_invocations ?? []).toSorted(byPlaceInTriggers)) {
    const address = parseAddress(entry.address);
    if (address?.mode !== 'action') {
      draft.warnings.push(`${JSON.stringify(entry.address)} is not an action's address, so it is left out.`);
      continue;
    }
    const instance = draft.newInstance(address, entry.address);
    const count = (counts.get(entry.address) ?? 0) + 1;
    counts.set(entry.address, count);
    instance.action = 'invoke';
    instance.existed = false;
    if (count > 1) instance.invocation = count;
    const trigger = entry.lifecycle_action_trigger;
    const resource = draft.live.get(trigger?.triggering_resource_address ?? '');
    const when = /^before/i.test(trigger?.action_trigger_event ?? '') ? 'before' : 'after';
    if (resource !== undefined) instance.invokedBy = { instance: resource, when };
    draft.addInstance(instance, {
      before: null,
      after: entry.config_values ?? null,
      unknown: entry.config_unknown,
      afterSensitive: entry.config_sensitive,
    });
  }
}

function byPlaceInTriggers(
  { lifecycle_action_trigger: one }: InvocationJson,
  { lifecycle_action_trigger: other }: InvocationJson,
): number {
  return (
    Number(one?.action_trigger_block_index ?? 0) - Number(other?.action_trigger_block_index ?? 0) ||
    Number(one?.actions_list_index ?? 0) - Number(other?.actions_list_index ?? 0)
  );
}
