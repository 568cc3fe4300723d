import { findComponents } from '../../base/graph';
import { blockOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Decisions } from '../decision';
import { play, type Playing, type Timetable } from '../play';
import type { Wait } from '../run';
import { StepGraph } from '../step-graph';
import { addActionEdges } from './action-edges';
import { DestroyEdges, type DestroyOptions } from './destroy-edges';
import { addGivenEdges } from './given-graph';
import { addNodes } from './nodes';
import { ReferenceEdges } from './reference-edges';

/** OpenTofu has decided everything while planning, so its run is a walk of one fixed graph. */
export function scheduleOpenTofu(model: Model, decisions: Decisions, playing: Playing): Timetable {
  if (model.engineGraph) {
    const graph = new StepGraph(model);
    addGivenEdges(graph, model, model.engineGraph, addNodes(graph, model, decisions));
    return play(graph, playing);
  }
  const isCreateFirst = (id: InstanceId): boolean => !!decisions.get(id)?.createFirst;
  return play(buildGraph(model, decisions, { isCreateFirst, dropped: cyclicCrossings(model, decisions) }), playing);
}

function buildGraph(model: Model, decisions: Decisions, options: DestroyOptions): StepGraph {
  const graph = new StepGraph(model);
  const nodes = addNodes(graph, model, decisions);
  new ReferenceEdges(graph, model, nodes).add();
  addActionEdges(graph, model, nodes);
  new DestroyEdges(graph, model, nodes, options).add();
  return graph;
}

/**
 * A destroy edge between two provider configurations is dropped if it closes a cycle, as when a provider is configured
 * from a resource that is replaced. The engine tests this before it turns the edges of create-first deletes around.
 */
function cyclicCrossings(model: Model, decisions: Decisions): Set<string> {
  const dropped = new Set<string>();
  const providers = new Set(Array.from(decisions.keys(), (id) => blockOf(model, id).provider));
  const hasDeletes = [...decisions.values()].some(({ action }) => action === 'delete' || action === 'replace');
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
