/** Sets what `pulumi preview` promises against what `up` does. */
import { nameOf } from '../../describe/wording';
import type { Run } from '../../engines/run';
import type { InstanceId, Model } from '../../model/model';
import { at, groupBy } from '../../base/collections';
import { treated, type Treatment } from '../../describe/replay/phrases';
import type { Intent, RecordedPreview } from '../../model/recordings';

export interface PreviewComparison {
  file: string;
  source: RecordedPreview['source'];
  /** How many resources it promises to change. */
  promised: number;
  differences: { instance: InstanceId; text: string; basis: 'observed' | 'known' | 'assumed' }[];
  /** Masked. */
  errors: RecordedPreview['errors'];
  strangers: string[];
}

function treatmentOf(intents: Intent[]): Treatment {
  const ops = intents.map(({ op }) => op);
  const [create, remove] = [ops.indexOf('create'), ops.indexOf('delete')];
  if (create >= 0 && remove >= 0) return { action: 'replace', createFirst: create < remove };
  return { action: ops.at(-1) ?? 'none', createFirst: false };
}

/** `run` is the log's where there is one, and otherwise the prediction. */
export function comparePreview(model: Model, preview: RecordedPreview, run: Run): PreviewComparison {
  const { file, source, errors, strangers } = preview;
  const byInstance = groupBy(preview.operations, ({ instance }) => instance);
  const differences = run.decisions.flatMap((decision, instance) => {
    const promised = treatmentOf(byInstance.get(instance) ?? []);
    // Data sources are function calls, which no preview lists. One that failed is silent on all that it did not reach.
    const unreached = errors.length > 0 && promised.action === 'none';
    if (at(model.instances, instance).action === 'read' || unreached || treated(promised) === treated(decision))
      return [];
    const happened = run.recorded && decision.basis === 'observed';
    const text = `${nameOf(model, instance)} is ${treated(promised)} in the ${source}, but ${happened ? 'was' : 'would be'} ${treated(decision)} by \`up\`.`;
    return { instance, text, basis: decision.basis };
  });
  return { file, source, promised: byInstance.size, differences, errors, strangers };
}
