/** Where each instance's chain of reasons begins. */
import { at, groupBy, remember } from '../base/collections';
import { hasSource, type Reason, type Source } from '../engines/decision';
import { inDependencyOrder } from '../engines/propagate';
import type { Run } from '../engines/run';
import type { ArgumentEdit } from '../model/change';
import { argumentEditOf, MOST_LISTED_INSTANCES } from '../model/lookup';
import type { Model } from '../model/model';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { decidingReasons, sourcesOf } from './causes';
import type { Prediction } from './predict';

/** Keeps the output linear when every link of a long chain is edited too. The nearest are kept. */
const MOST_ROOTS = 64;
const NONE: InstanceId[] = [];

const rootsByRun = new WeakMap<Run, InstanceId[][]>();

export function rootsOf({ model, runs }: Prediction, side: Side, id: InstanceId): InstanceId[] {
  return at(
    remember(rootsByRun, runs[side], () => findRoots(model, runs[side])),
    id,
  );
}

function findRoots(model: Model, run: Run): InstanceId[][] {
  const roots = model.instances.map(() => NONE);
  const known = (id: InstanceId): InstanceId[] => (at(roots, id).length ? at(roots, id) : [id]);
  const shared = new Map<InstanceId[], InstanceId[]>();
  const behind = (reason: Source): InstanceId[] => {
    const sources = sourcesOf(model, run, reason);
    return sources.length === 1
      ? known(at(sources, 0))
      : remember(shared, sources, () => unite(model, sources.map(known)));
  };
  for (const id of inDependencyOrder(model)) {
    const reasons = decidingReasons(at(run.decisions, id));
    if (!reasons.length) continue;
    const upstream = unite(model, reasons.filter(hasSource).map(behind));
    const isRoot = reasons.some((reason) => !hasSource(reason) && !isSameEdit(model, id, reason, upstream));
    roots[id] = isRoot ? unite(model, [[id], upstream]) : upstream;
  }
  return roots;
}

/** One variable can change a network's range and its subnets' too. That is one edit, with one root. */
function isSameEdit(model: Model, id: InstanceId, reason: Reason, upstream: InstanceId[]): boolean {
  if (reason.kind !== 'edited' || !upstream.length) return false;
  const inputs = argumentEditOf(model, id, reason.argument)?.inputs ?? [];
  const sharesInput = (edit: ArgumentEdit): boolean => !!edit.inputs?.some((one) => inputs.includes(one));
  return upstream.some((root) => [...(model.change.instances.get(root)?.arguments?.values() ?? [])].some(sharesInput));
}

function unite(model: Model, lists: InstanceId[][]): InstanceId[] {
  const [first = NONE] = lists;
  if (lists.every((list) => list === first || !list.length)) return first;
  const byBlock = groupBy(new Set(lists.flat()), (id) => at(model.instances, id).block);
  // One more than are ever listed, so that the block's address stands for them.
  return [...byBlock.values()].flatMap((members) => members.slice(0, MOST_LISTED_INSTANCES + 1)).slice(0, MOST_ROOTS);
}
