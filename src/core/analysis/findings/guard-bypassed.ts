import { unique } from '../../base/collections';
import { blockAddress } from '../../model/lookup';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { decisionOf, foldCases, momentOf, weakest, type Found } from './finding';

interface Case {
  id: InstanceId;
  root: InstanceId;
  /** What it goes with, and the argument that reads that, if one does. */
  source: InstanceId;
  argument?: string;
}

export type GuardResult = Found<'guard-bypassed', Case>;

export function findBypassedGuards(prediction: Prediction): GuardResult[] {
  const { model } = prediction;
  const guarded = model.blocks.flatMap(({ preventDestroy, instances }) => (preventDestroy ? instances : []));
  const cases = guarded.flatMap((id) => earlyDelete(prediction, id) ?? []);
  return foldCases(
    'guard-bypassed',
    cases,
    ({ root }) => blockAddress(model, root),
    (group) => ({
      severity: 'high',
      sides: ['pulumi'],
      instances: group.map(({ id }) => id),
      causedBy: unique(group.map(({ root }) => root)),
      moment: momentOf(prediction, 'pulumi', decisionOf(prediction, 'pulumi', group[0].id).remove),
      ...weakest(group.map(({ id }) => decisionOf(prediction, 'pulumi', id))),
    }),
  );
}

/** The guard is a hook that the program registers, so it misses a delete made before the program reaches the block. */
function earlyDelete(prediction: Prediction, id: InstanceId): Case | null {
  const { reasons, remove, createFirst } = decisionOf(prediction, 'pulumi', id);
  const [reason] = reasons;
  if (remove === null || createFirst || !reason || !('source' in reason)) return null;
  const { source } = reason;
  if (reason.kind === 'condemned') return { id, root: reason.root, source, argument: reason.argument };
  const isEarly = reason.kind === 'replace-with' && !decisionOf(prediction, 'pulumi', reason.source).createFirst;
  return isEarly ? { id, root: source, source } : null;
}
