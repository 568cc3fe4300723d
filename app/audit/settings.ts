/** The settings alone say whether the page shows the audit, so links, exports and kept work need nothing more. */
import type { PlanSummary, Settings } from '../../src/core/api';

/** The stack as it stands after the apply, with nothing replaced or edited yet. */
export function showsAudit({ afterApply, replace, edits }: Settings): boolean {
  return afterApply && replace.length === 0 && edits.every(({ kind }) => kind !== 'change');
}

/** It has resources, and no step to play for any of them. */
export function changesNothing({ counts }: PlanSummary): boolean {
  const { 'no-op': unchanged, read: _read, ...changes } = counts;
  return unchanged > 0 && Object.values(changes).every((count) => count === 0);
}
