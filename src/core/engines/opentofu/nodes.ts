/** The apply graph's nodes for instances. */
import { pushTo } from '../../base/collections';
import { blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PlannedInstance } from '../../model/plan';
import type { BlockId, Instance, InstanceId } from '../../model/stack';
import { UNTOUCHED, type Decisions } from '../decision';
import type { StepIndex } from '../run';
import type { StepGraph } from '../step-graph';

export interface InstanceNode {
  id: InstanceId;
  instance: Instance;
  planned: PlannedInstance;
  step: StepIndex;
}

export interface Nodes {
  /** By block. An inert node, which checks conditions or runs an action, takes part in references but not in destroy edges. */
  applies: Map<BlockId, (InstanceNode & { inert: boolean })[]>;
  removals: Map<BlockId, InstanceNode[]>;
}

export function addNodes(graph: StepGraph, model: Model, decisions: Decisions): Nodes {
  const nodes: Nodes = { applies: new Map(), removals: new Map() };
  model.instances.forEach((instance, id) => {
    const planned = plannedOf(model, id);
    const { action } = planned;
    if (action === 'delete' || action === 'replace' || action === 'forget') {
      const step = graph.addStep(isForgotten(planned) ? 'forget' : 'delete', id);
      pushTo(nodes.removals, instance.block, { id, instance, planned, step });
    }
    if (action === 'delete' || action === 'forget') return;
    if (action === 'no-op' && (model.unlisted.has(id) || !blockOf(model, id).hasConditions)) return;
    const step =
      (decisions.get(id) ?? UNTOUCHED).action === 'none'
        ? graph.addJoin(`${instance.address} (no call)`)
        : graph.addStep(action === 'update' || action === 'read' || action === 'invoke' ? action : 'create', id);
    pushTo(nodes.applies, instance.block, {
      id,
      instance,
      planned,
      step,
      inert: action === 'no-op' || action === 'other' || action === 'invoke',
    });
  });
  return nodes;
}

export function isForgotten({ action, rawActions }: PlannedInstance): boolean {
  return action === 'forget' || !!rawActions?.includes('forget');
}
