import type { JsonObject } from '../../base/json';
import type { Tool } from '../../model/plan';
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

/** Both write `terraform_version`. OpenTofu began at 1.6, and Terraform has written `applyable` since 1.8. */
export function toolOf(plan: PlanJson): Tool {
  const version = plan.terraform_version ?? '';
  const isMarked = plan.applyable !== undefined || plan.complete !== undefined || !!plan.action_invocations;
  if (isMarked || /^(0\.|1\.[0-5]\.)/.test(version)) return 'Terraform';
  // Whole and recent, yet without `applyable`: OpenTofu can be told to use Terraform's registry.
  if (plan.errored !== undefined && /^1\.([89]|\d\d)\./.test(version)) return 'OpenTofu';
  const providers = [
    ...(plan.resource_changes ?? []).map(({ provider_name: name }) => name),
    ...Object.values(plan.configuration?.provider_config ?? {}).map(({ full_name: name }) => name),
  ];
  const uses = (registry: string): boolean => providers.some((name) => name?.startsWith(registry));
  return uses('registry.terraform.io/') && !uses('registry.opentofu.org/') ? 'Terraform' : 'OpenTofu';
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
