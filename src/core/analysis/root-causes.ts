/** Where each instance's chain of reasons begins. */
import { inDependencyOrder } from '../engines/opentofu/decide';
import { plannedChangeOf } from '../engines/planned';
import type { Reason, Run, Side, Source } from '../engines/run';
import { MOST_LISTED_INSTANCES } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at, groupBy, perObject, remember } from '../base/collections';
import type { Prediction } from './analysis';
import { decidingReasons, hasSource } from './reasons';

/** Keeps the output linear when every link of a long chain is edited too. The nearest are kept. */
const MOST_ROOTS = 64;
const NONE: InstanceId[] = [];

/** The members of a reason's group that take part in it. */
export function sourcesOf(model: Model, run: Run, { source, origin }: Source): InstanceId[] {
  const members = origin ? at(model.groups, origin.group) : NONE;
  if (!origin || members.length < 2) return [source];
  const takesPart = (id: InstanceId): boolean =>
    run.engine === 'opentofu'
      ? plannedChangeOf(model, id, origin.attribute) !== 'same'
      : at(run.decisions, id).action !== 'none';
  return remember(takingPart(run), `${origin.group} ${origin.attribute}`, () =>
    members.filter((id) => id === source || takesPart(id)),
  );
}

const takingPart = perObject<Run, Map<string, InstanceId[]>>(() => new Map());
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
  const inputs = at(model.instances, id).arguments.find(({ path }) => path === reason.argument)?.inputs ?? [];
  return upstream.some((root) =>
    at(model.instances, root).arguments.some((other) => other.inputs?.some((one) => inputs.includes(one))),
  );
}

function unite(model: Model, lists: InstanceId[][]): InstanceId[] {
  const [first = NONE] = lists;
  if (lists.every((list) => list === first || !list.length)) return first;
  const byBlock = groupBy(new Set(lists.flat()), (id) => at(model.instances, id).block);
  // One more than are ever listed, so that the block's address stands for them.
  return [...byBlock.values()].flatMap((members) => members.slice(0, MOST_LISTED_INSTANCES + 1)).slice(0, MOST_ROOTS);
}
