/** Sets what `pulumi preview` promises against what `up` does. */
import { groupBy } from '../../base/collections';
import type { Decision } from '../../engines/decision';
import type { Run } from '../../engines/run';
import { plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Intent, RecordedPreview } from '../../model/recordings';
import type { InstanceId } from '../../model/stack';
import { treatedDifferently, type Treatment } from './contradictions';

export interface PreviewComparison extends Omit<RecordedPreview, 'operations'> {
  /** How many resources it promises to change. */
  promised: number;
  differences: { instance: InstanceId; promised: Treatment; actual: Decision }[];
}

function treatmentOf(intents: Intent[]): Treatment {
  const ops = intents.map(({ op }) => op);
  const [create, remove] = [ops.indexOf('create'), ops.indexOf('delete')];
  if (create >= 0 && remove >= 0) return { action: 'replace', createFirst: create < remove };
  return { action: ops.at(-1) ?? 'none', createFirst: false };
}

/** `run` is the log's where there is one, and otherwise the prediction. */
export function comparePreview(model: Model, preview: RecordedPreview, run: Run): PreviewComparison {
  const { operations, ...rest } = preview;
  const byInstance = groupBy(operations, ({ instance }) => instance);
  // It lists a leftover's delete under the current object's URN, and a plain one omits a delete that goes with a replacement.
  const isUnlisted = (instance: InstanceId, { action }: Decision): boolean =>
    !!model.plan?.program && action === 'delete' && !byInstance.has(instance);
  const differences = run.decisions.flatMap((decision, instance) => {
    const promised = treatmentOf(byInstance.get(instance) ?? []);
    // Data sources are function calls, which no preview lists. One that failed is silent on all that it did not reach.
    const unreached = preview.errors.length > 0 && promised.action === 'none';
    const isSilent =
      unreached ||
      plannedOf(model, instance).action === 'read' ||
      promised.action === 'read' ||
      isUnlisted(instance, decision);
    return !isSilent && treatedDifferently(promised, decision) ? { instance, promised, actual: decision } : [];
  });
  return { ...rest, promised: byInstance.size, differences };
}
