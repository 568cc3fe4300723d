import type { Analysis, InstanceId } from '../../src/core/api';
import { divergenceCard, findingCard } from '../lists/card-branches';
import type { RowContent } from '../lists/rows';

export type Related = Record<'differences' | 'findings', RowContent[]>;

/** The differences and findings that concern any of these instances, each cut down to them. */
export function relatedTo(analysis: Analysis, instances: InstanceId[]): Related {
  const wanted = new Set(instances);
  const among = (ids: InstanceId[]): InstanceId[] => ids.filter((id) => wanted.has(id));
  return {
    differences: analysis.divergences
      .map((divergence) => ({ ...divergence, instances: among(divergence.instances) }))
      .filter((divergence) => divergence.instances.length > 0)
      .map((divergence) => divergenceCard(analysis, divergence)),
    findings: analysis.findings
      .filter((finding) => among(finding.instances).length + among(finding.causedBy).length > 0)
      .map((finding) => findingCard(analysis, finding)),
  };
}
