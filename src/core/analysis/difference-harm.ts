/** A difference matters as much as the worst finding that it brings on one engine alone. */
import type { InstanceId } from '../model/stack';
import type { OrderResult, OutcomeResult } from './divergences';
import type { FindingResult } from './findings';
import type { Severity } from './findings/finding';

function isOneSided({ sides, effects = [] }: FindingResult): boolean {
  return sides.length === 1 || new Set(effects.filter(({ chance }) => !chance).map(({ side }) => side)).size === 1;
}

export function harmOfOutcome(findings: FindingResult[], { instances }: OutcomeResult): Severity | null {
  const differing = new Set(instances);
  const isBrought = (finding: FindingResult): boolean =>
    isOneSided(finding) && finding.instances.some((id) => differing.has(id));
  return findings.find(isBrought)?.severity ?? null;
}

/** Many orders touch a wide change. The harm goes to the first that involves both what suffers and its cause. */
export function harmOfOrder(findings: FindingResult[], orders: OrderResult[], order: OrderResult): Severity | null {
  const involves = ({ instances }: OrderResult, ids: InstanceId[]): boolean => ids.some((id) => instances.includes(id));
  const blamed = ({ instances, causedBy }: FindingResult): OrderResult | undefined =>
    orders.find(
      (one) => involves(one, instances.slice(0, 1)) && (causedBy.length === 0 || involves(one, causedBy.slice(0, 1))),
    );
  return (
    findings.find((finding) => finding.effects?.length && isOneSided(finding) && blamed(finding) === order)?.severity ??
    null
  );
}
