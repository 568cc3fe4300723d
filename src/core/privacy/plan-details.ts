import { once } from '../base/collections';
import { valueRows } from '../diff/rows';
import type { Document } from '../input/documents';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceValues } from '../import/values';
import type { Details } from './details';
import { excerptOf, maskExcerpt, sourcesAmong } from './excerpts';
import type { Masker } from './masker';
import { sideChangesOf } from './side-changes';

/** Details that are worked out from the files on demand, and so can be revealed. */
export function planDetails(documents: Document[], model: Model, values: InstanceValues[], masker: Masker): Details {
  const plan = documents.find((document) => document.kind === 'plan')?.plan;
  const masked = once(() => (plan ? sideChangesOf(plan, masker, false) : []));
  const sources = sourcesAmong(documents);
  return {
    holds: 'clear',
    valuesOf(instance, reveal) {
      const own = values[instance];
      return own ? valueRows(own, masker, reveal) : [];
    },
    sideChanges: (reveal) => (plan && reveal ? sideChangesOf(plan, masker, true) : masked()),
    sourceOf(instance, reveal) {
      const block = blockOf(model, instance);
      const excerpt = sources ? excerptOf(sources, model, block) : null;
      if (!excerpt || reveal) return excerpt;
      const siblings = block.instances.flatMap((id) => values[id] ?? []);
      return maskExcerpt(excerpt, siblings, masker.mask);
    },
  };
}
