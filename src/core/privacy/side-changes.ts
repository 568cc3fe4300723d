/** A plan's outputs, drift and imports, masked. */
import { own } from '../base/collections';
import type { JsonObject, Value } from '../base/json';
import { isUnquoted, markUnquoted } from '../base/long-numbers';
import { valueRows, type Secrets, type Versions } from '../diff/rows';
import { isCosmetic } from '../diff/telling';
import type { ChangeJson, PlanJson } from '../input/plan-json';
import type { SideChange } from './details';

type Unmasked = Omit<SideChange, 'rows'> & { versions: Versions };

function actionOf({ actions }: ChangeJson): SideChange['action'] | null {
  const action = actions.join();
  return action === 'no-op' ? null : action === 'create' || action === 'delete' ? action : 'update';
}

function outputsOf(plan: PlanJson): Unmasked[] {
  return Object.entries(plan.output_changes ?? {}).flatMap(([name, change]) => {
    const action = actionOf(change);
    if (!action) return [];
    // Old plans have no marks on the change.
    const isSensitive = [plan.planned_values, plan.prior_state?.values, plan.configuration?.root_module].some(
      (part) => own<{ sensitive?: boolean }>(part?.outputs, name)?.sensitive,
    );
    const named = (value: Value): JsonObject => ({ [name]: value });
    const [before, after] = [named(change.before), named(change.after)];
    if (isUnquoted(change, 'before')) markUnquoted(before, name);
    if (isUnquoted(change, 'after')) markUnquoted(after, name);
    const versions: Versions = {
      before,
      after,
      unknown: named(change.after_unknown),
      beforeSensitive: named(change.before_sensitive),
      afterSensitive: named(isSensitive || change.after_sensitive),
    };
    return { kind: 'output', name, action, versions };
  });
}

function driftOf(plan: PlanJson): Unmasked[] {
  return (plan.resource_drift ?? []).flatMap(({ address, change }) => {
    const action = actionOf(change);
    const { before, after, before_sensitive: beforeSensitive, after_sensitive: afterSensitive } = change;
    const versions =
      action === 'delete' ? { before: null, after: null } : { before, after, beforeSensitive, afterSensitive };
    return action ? { kind: 'drift', name: address, action, versions } : [];
  });
}

function importsOf(plan: PlanJson): Unmasked[] {
  return (plan.resource_changes ?? []).flatMap(({ address, change: { importing } }) =>
    importing ? { kind: 'import', name: address, action: 'create', versions: { before: null, after: importing } } : [],
  );
}

/** A refresh turns many nulls into empty lists, and that is no drift. */
export function sideChangesOf(plan: PlanJson, secrets: Secrets, reveal: boolean): SideChange[] {
  return [...outputsOf(plan), ...driftOf(plan), ...importsOf(plan)].flatMap(({ versions, kind, name, action }) => {
    const all = valueRows(versions, secrets, reveal);
    if (kind === 'output') return { kind, name, action, rows: all };
    const rows = all.filter((row) => (row.changed ? !isCosmetic(row) : row.path.includes('[')));
    const isNoise = action === 'update' && !rows.some(({ changed }) => changed);
    return isNoise ? [] : { kind, name: name.replace(/\[".*"\]/s, secrets.mask), action, rows };
  });
}
