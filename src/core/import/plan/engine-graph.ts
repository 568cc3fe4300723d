import { parseAddress } from '../../base/address';
import { remember } from '../../base/collections';
import type { GraphDocument } from '../../input/documents';
import { labelOf } from '../../model/lookup';
import type { EngineGraph } from '../../model/plan';
import type { InstanceId } from '../../model/stack';
import type { Draft } from '../draft';

const REMOVAL = /^(.*) \((?:destroy|forget)(?: deposed (\w+))?\)$/s;

/** Matches the nodes of `graph -plan` to the plan's changes. A string says why it is the graph of another plan. It has no node for each run of an action, so a plan with actions has no use for it. */
export function matchEngineGraph(draft: Draft, document: GraphDocument): EngineGraph | string | null {
  const byLabel = new Map(draft.instances.map((instance, id) => [labelOf(instance), id]));
  const graph: EngineGraph = { nodes: [], edges: [] };
  const indexes = new Map<string, number>();
  const indexOf = (name: string): number => remember(indexes, name, () => graph.nodes.push(nodeFor(name, byLabel)) - 1);
  graph.edges = document.edges.map(([from, to]) => [indexOf(from), indexOf(to)]);
  if (draft.instances.some(({ action }) => action === 'invoke')) return null;
  return mismatch(draft, graph) ?? graph;
}

function nodeFor(name: string, byLabel: Map<string, InstanceId>): EngineGraph['nodes'][number] {
  const [, address, deposed] = REMOVAL.exec(name) ?? [];
  // A planned replacement's deposed key is made up anew for each run, so it matches by address.
  const instance =
    address === undefined
      ? byLabel.get(name)
      : (byLabel.get(`${address} (deposed ${deposed})`) ?? byLabel.get(address));
  return instance === undefined ? { name } : { name, instance, side: address === undefined ? 'apply' : 'remove' };
}

function mismatch(draft: Draft, { nodes }: EngineGraph): string | null {
  const present = new Set<string>();
  for (const { name, instance, side } of nodes) {
    present.add(`${side} ${instance}`);
    const removed = parseAddress(REMOVAL.exec(name)?.[1] ?? '');
    if (removed?.mode !== 'managed') continue;
    const planned = instance === undefined ? undefined : draft.instance(instance);
    if (!planned || !['delete', 'replace', 'forget'].includes(planned.action))
      return `the plan has no step for ${name}`;
    if (
      planned.action === 'replace' &&
      planned.createFirst !== name.includes(' (destroy deposed ') &&
      !planned.rawActions
    ) {
      return `it replaces ${planned.address} in the other order`;
    }
  }
  for (const [id, { action, address }] of draft.instances.entries()) {
    const applies = action === 'create' || action === 'update' || action === 'replace' || action === 'read';
    const removes = action === 'delete' || action === 'replace';
    if ((applies && !present.has(`apply ${id}`)) || (removes && !present.has(`remove ${id}`)))
      return `it lacks the ${action} of ${address}`;
  }
  return null;
}
