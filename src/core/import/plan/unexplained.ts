/** Decides which of the stored dependencies that no reference explains are still there. */
import { stringsIn } from '../../base/json';
import { isConfigured } from '../../model/block-graph';
import type { BlockId, InstanceId, Origin } from '../../model/stack';
import type { Draft } from '../draft';
import { isKept } from '../records';
import type { ArgumentContext } from './arguments';
import { isDigest } from './value-matcher';

export function linkUnexplained(context: ArgumentContext): void {
  const { draft, hidden } = context;
  for (const [id, entries] of hidden.unexplained) {
    if (draft.block(id).definedBy === 'sources') continue;
    const present = entries.filter((entry) => isConfigured(draft.block(entry)) || existing(draft, entry).length);
    if (present.length) for (const entry of stillCurrent(context, id, present)) hidden.link(id, entry);
  }
}

/** An unchanged resource stores exactly its present dependencies. A changing one also keeps those that it drops. */
function stillCurrent({ draft, finder }: ArgumentContext, block: BlockId, entries: BlockId[]): BlockId[] {
  const instances = existing(draft, block);
  if (instances.some((id) => draft.instance(id).action === 'no-op')) return entries;
  const blocksOf = (origins: Origin[]): BlockId[] =>
    origins.map(({ group }) => draft.instance(draft.firstOf(group)).block);

  const read = new Set<BlockId>();
  const dropped = new Set<BlockId>();
  let mayHideOne = false;
  for (const id of instances) {
    for (const { path, planned, origins } of draft.instance(id).arguments) {
      for (const entry of blocksOf(origins)) read.add(entry);
      const texts = planned === 'same' ? [] : stringsIn(draft.oldValue(id, path));
      for (const entry of blocksOf(finder.findByValue(texts, entries, draft.scopeOf(id)))) dropped.add(entry);
      mayHideOne ||= texts.some(isDigest);
    }
  }
  // A digest does not show what it was made from, so there it takes another sign that something is hidden.
  const { hasConditions, definedBy } = draft.block(block);
  const isLikely = !mayHideOne || hasConditions || definedBy === 'none';
  return entries.filter((entry) => read.has(entry) || (isLikely && !dropped.has(entry)));
}

function existing(draft: Draft, block: BlockId): InstanceId[] {
  return draft.block(block).instances.filter((id) => isKept(draft.instance(id)) && draft.instance(id).existed);
}
