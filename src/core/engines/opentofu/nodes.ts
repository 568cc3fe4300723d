/** The apply graph's nodes for instances. */
import type { BlockId, Instance, InstanceId, Model } from '../../model/model';
import { at, pushTo } from '../../base/collections';
import type { Decision, StepIndex } from '../run';
import type { StepGraph } from '../step-graph';

export interface InstanceNode {
  id: InstanceId;
  instance: Instance;
  step: StepIndex;
}

export interface Nodes {
  /** By block. An inert node, which only checks conditions, takes part in references but not in destroy edges. */
  applies: Map<BlockId, (InstanceNode & { inert: boolean })[]>;
  removals: Map<BlockId, InstanceNode[]>;
}

/** Adds the steps, and notes them in the fates. */
export function addNodes(graph: StepGraph, model: Model, decisions: Decision[]): Nodes {
  const nodes: Nodes = { applies: new Map(), removals: new Map() };
  model.instances.forEach((instance, id) => {
    const decision = at(decisions, id);
    const { action, block } = instance;
    if (action === 'delete' || action === 'replace' || action === 'forget') {
      decision.remove = graph.addStep(isForgotten(instance) ? 'forget' : 'delete', id);
      pushTo(nodes.removals, block, { id, instance, step: decision.remove });
    }
    if (action === 'delete' || action === 'forget') return;
    const inert = action === 'no-op' || action === 'other';
    if (action === 'no-op' && (instance.unlisted || !at(model.blocks, block).hasConditions)) return;
    if (decision.action !== 'none')
      decision.apply = graph.addStep(action === 'update' || action === 'read' ? action : 'create', id);
    const step = decision.apply ?? graph.addJoin(`${instance.address} (no call)`);
    pushTo(nodes.applies, block, { id, instance, step, inert });
  });
  return nodes;
}

export function isForgotten({ action, rawActions }: Instance): boolean {
  return action === 'forget' || !!rawActions?.includes('forget');
}
