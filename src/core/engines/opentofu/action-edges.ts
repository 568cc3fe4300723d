/** The edges between Terraform's actions and the resources that trigger them. */
import { at, remember } from '../../base/collections';
import type { Model } from '../../model/model';
import type { BlockId } from '../../model/stack';
import type { StepIndex } from '../run';
import type { StepGraph } from '../step-graph';
import type { Nodes } from './nodes';

export function addActionEdges(graph: StepGraph, model: Model, nodes: Nodes): void {
  const gates = new Map<BlockId, StepIndex>();
  // Terraform holds back the whole block, and a replacement's delete too.
  const gateOf = (block: BlockId): StepIndex =>
    remember(gates, block, () => {
      const gate = graph.addJoin(`actions before ${at(model.blocks, block).address}`);
      for (const { step } of [...(nodes.applies.get(block) ?? []), ...(nodes.removals.get(block) ?? [])])
        graph.wait(step, gate, 'action-trigger');
      return gate;
    });

  const latest = new Map<string, StepIndex>();
  model.instances.forEach(({ invokedBy }, id) => {
    const step = invokedBy && graph.applies.get(id);
    if (!invokedBy || step === undefined) return;
    const { instance, when } = invokedBy;
    const earlier = latest.get(`${when} ${instance}`) ?? (when === 'after' ? graph.applies.get(instance) : undefined);
    if (earlier !== undefined) graph.wait(step, earlier, 'action-trigger');
    if (when === 'before') graph.wait(gateOf(at(model.instances, instance).block), step);
    latest.set(`${when} ${instance}`, step);
  });
}
