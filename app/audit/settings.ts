/** The settings alone say whether the page shows the audit, so links, exports and kept work need nothing more. */
import type { Model, Settings } from '../../src/core/api';

/** The stack as it stands after the apply, with nothing replaced or edited yet. */
export function showsAudit({ afterApply, replace, edits }: Settings): boolean {
  return afterApply && replace.length === 0 && edits.every(({ kind }) => kind !== 'change');
}

/** It has resources, and nothing to review. An update that shows no changed argument is a provider's perpetual diff. */
export function changesNothing({ plan, planned, instances }: Model): boolean {
  if (!plan || plan.changedOutputs || instances.some((one) => one.previousAddress || one.importing)) return false;
  const { 'no-op': unchanged, read: _read, update, ...others } = plan.counts;
  const idle = [...planned.keys()]
    .map((id) => planned.get(id))
    .filter((one) => one?.action === 'update' && one.arguments.size === 0);
  return unchanged > 0 && update === idle.length && Object.values(others).every((count) => count === 0);
}
