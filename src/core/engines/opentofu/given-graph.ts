/** Takes the edges from the engine's own `graph -plan` output, which outranks our rules. */
import { at } from '../../base/collections';
import type { Model } from '../../model/model';
import type { EngineGraph } from '../../model/plan';
import type { StepIndex, WaitRule } from '../run';
import type { StepGraph } from '../step-graph';
import type { InstanceNode, Nodes } from './nodes';

type GivenNode = EngineGraph['nodes'][number];

export function addGivenEdges(graph: StepGraph, model: Model, given: EngineGraph, nodes: Nodes): void {
  const index = (byBlock: Map<number, InstanceNode[]>): Map<number | undefined, InstanceNode> =>
    new Map([...byBlock.values()].flat().map((node) => [node.id, node]));
  const bySide = { apply: index(nodes.applies), remove: index(nodes.removals) };
  const matched = given.nodes.map(({ side, instance }) => (side ? bySide[side].get(instance) : undefined));
  const steps: StepIndex[] = given.nodes.map(({ name }, place) => matched[place]?.step ?? graph.addJoin(name));
  for (const [from, to] of given.edges) {
    const rule = ruleBetween(model, at(given.nodes, from), at(given.nodes, to), matched[from], matched[to]);
    graph.wait(at(steps, from), at(steps, to), rule);
  }
}

/** The output names no reasons, but the kinds of the two ends leave little doubt. */
function ruleBetween(
  model: Model,
  from: GivenNode,
  to: GivenNode,
  waiter?: InstanceNode,
  awaited?: InstanceNode,
): WaitRule {
  if (to.name.startsWith('provider[')) return 'provider';
  if (from.side !== 'remove' && to.side !== 'remove') return 'reference';
  if (from.side === to.side) return 'dependents-deleted-first';
  if (waiter?.instance.address === awaited?.instance.address) {
    return from.side === 'apply' ? 'delete-before-create' : 'create-before-delete';
  }
  const removal = from.side === 'remove' ? waiter : awaited;
  const other = from.side === 'remove' ? awaited : waiter;
  const list = removal?.instance.storedDependencies ?? null;
  const isRemovalTheDependent =
    list !== null && !!other && at(model.dependencyLists, list).includes(other.instance.block);
  if (from.side === 'apply') return isRemovalTheDependent ? 'dying-dependent-gone' : 'old-dependency-gone';
  return isRemovalTheDependent ? 'outlives-dependencies' : 'outlives-users';
}
