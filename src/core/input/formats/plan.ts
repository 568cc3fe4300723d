import type { JsonObject } from '../../base/json';
import type { PlanDocument } from '../documents';
import { MAKE_PLAN_JSON } from '../errors';
import { checkResourceCount } from '../limits';
import { planShape, type PlanJson } from '../plan-json';
import type { TextFile } from '../reader';
import { checkShape, type Format } from '../shape';

const PLAN: Format = { title: 'a plan', shape: planShape, remedy: `It may have been edited. ${MAKE_PLAN_JSON}` };

export function isPlan(object: JsonObject): boolean {
  if ('resource_changes' in object || 'action_invocations' in object) return true;
  return 'format_version' in object && ('planned_values' in object || 'configuration' in object);
}

/** Terragrunt prints the plans of several units into one stream. */
export function readPlan(file: TextFile): PlanDocument[] | null {
  const objects = file.objects.filter(isPlan);
  if (objects.length === 0) return null;
  return objects.map((object, index) => {
    const name = objects.length === 1 ? file.name : `${file.name} (plan ${index + 1})`;
    if (Array.isArray(object.resource_changes)) checkResourceCount(name, object.resource_changes.length);
    const warnings: string[] = [];
    return { kind: 'plan', name, plan: checkShape<PlanJson>(name, object, PLAN, warnings), warnings };
  });
}
