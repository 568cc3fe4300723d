import type { Reason, Run } from '../../engines/run';
import type { InstanceId } from '../../model/model';
import { at, perObject } from '../../base/collections';

export interface Descent {
  /** Where its chain of deciding reasons begins. */
  root: InstanceId;
  /** The nearest deferred read on that chain, itself not counted. */
  read: InstanceId | null;
}

const known = perObject<Run, Map<InstanceId, Descent>>(() => new Map());

/** A resource with an edit of its own is still filed under what would replace it anyway. */
function sourceOf(run: Run, id: InstanceId): InstanceId | null {
  const reason = at(run.decisions, id).reasons.find(
    (one, place) =>
      'source' in one && (place === 0 || isForcing(one)) && at(run.decisions, one.source).reasons.length > 0,
  );
  return reason && 'source' in reason ? reason.source : null;
}

function isForcing(reason: Reason): boolean {
  return 'forces' in reason ? reason.forces : reason.kind === 'trigger';
}

/** Whether it would change as it does even if it read nothing. */
export function hasOwnReason(run: Run, id: InstanceId): boolean {
  const { reasons, action } = at(run.decisions, id);
  return reasons.some((one) => !('source' in one) && (action !== 'replace' || !('forces' in one) || one.forces));
}

/** The one cause under which a finding files an instance. */
export function descentOf(run: Run, id: InstanceId): Descent {
  const descents = known(run);
  const cached = descents.get(id);
  if (cached) return cached;
  const chain = new Set<InstanceId>();
  let next: InstanceId | null = id;
  for (; next !== null && !descents.has(next) && !chain.has(next); next = sourceOf(run, next)) chain.add(next);

  let source = next;
  for (const link of [...chain].toReversed()) {
    const above = source === null ? undefined : descents.get(source);
    const isRead = source !== null && at(run.decisions, source).action === 'read';
    descents.set(link, above ? { root: above.root, read: isRead ? source : above.read } : { root: link, read: null });
    source = link;
  }
  return descents.get(id) ?? { root: id, read: null };
}
