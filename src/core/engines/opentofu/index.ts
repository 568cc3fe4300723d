import type { InstanceId, Model } from '../../model/model';
import { at } from '../../base/collections';
import { findComponents } from '../../base/graph';
import type { Assumptions } from '../assumptions';
import { play, type Playing } from '../play';
import type { Decision, Run, Wait } from '../run';
import { StepGraph } from '../step-graph';
import { DestroyEdges, type DestroyOptions } from './destroy-edges';
import { decisionsOf, type OpenTofuDecisions } from './decide';
import { addGivenEdges } from './given-graph';
import { addNodes } from './nodes';
import { ReferenceEdges } from './reference-edges';
import { guessStoredCreateFirst } from './stored-flags';

/** OpenTofu has decided everything while planning, so its run is a walk of one fixed graph. */
export function runOpenTofu(model: Model, assumptions: Assumptions, updates: OpenTofuDecisions, playing: Playing): Run {
  const decisions = decisionsOf(model, assumptions, updates);
  let graph: StepGraph;
  if (model.engineGraph) {
    graph = new StepGraph(model);
    addGivenEdges(graph, model, model.engineGraph, addNodes(graph, model, decisions));
  } else {
    model.instances.forEach(({ action, createFirst }, id) => {
      if (action === 'delete' && createFirst === undefined)
        at(decisions, id).createFirst = guessStoredCreateFirst(model, assumptions, id);
    });
    const isCreateFirst = (id: InstanceId): boolean => at(decisions, id).createFirst;
    graph = buildGraph(model, decisions, { isCreateFirst, dropped: cyclicCrossings(model, decisions) });
  }
  const caveats = model.plan?.errored ? ['Planning failed, so this plan is incomplete and cannot be applied.'] : [];
  return { engine: 'opentofu', label: model.plan?.tool ?? 'OpenTofu', caveats, ...play(graph, decisions, playing) };
}

function buildGraph(model: Model, decisions: Decision[], options: DestroyOptions): StepGraph {
  const graph = new StepGraph(model);
  const nodes = addNodes(graph, model, decisions);
  new ReferenceEdges(graph, model, nodes).add();
  new DestroyEdges(graph, model, nodes, options).add();
  return graph;
}

/**
 * A destroy edge between two provider configurations is dropped if it closes a cycle, as when a provider is configured
 * from a resource that is replaced. The engine tests this before it turns the edges of create-first deletes around.
 */
function cyclicCrossings(model: Model, decisions: Decision[]): Set<string> {
  const dropped = new Set<string>();
  const providers = new Set(
    model.instances.flatMap(({ action, block }) => (action === 'no-op' ? [] : [at(model.blocks, block).provider])),
  );
  const hasDeletes = model.instances.some(({ action }) => action === 'delete' || action === 'replace');
  if (providers.size < 2 || !hasDeletes || model.plan?.mode === 'destroy') return dropped;

  const crossings = new Map<Wait, string>();
  const graph = buildGraph(model, decisions, { isCreateFirst: () => false, crossings });
  const { componentOf } = findComponents(graph.steps.length, graph.waitsOf);
  graph.steps.forEach(({ waits }, index) => {
    for (const wait of waits) {
      const crossing = componentOf[wait.on] === componentOf[index] ? crossings.get(wait) : undefined;
      if (crossing) dropped.add(crossing);
    }
  });
  return dropped;
}
