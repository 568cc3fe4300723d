import { unique, type InstanceId, type Side } from '../../src/core/api';
import { isDrawn } from './paint/edges';
import type { Scene, SceneEdge } from './scene/scene';
import type { Highlight } from './scene/selection';

/** A highlight in terms of what is drawn. */
export interface Lighting {
  selected: Set<number>;
  /** The selected ones too. */
  nodes: Set<number>;
  edges: Set<SceneEdge>;
  /** The rest is dimmed. */
  dims: boolean;
}

export const UNLIT: Lighting = { selected: new Set(), nodes: new Set(), edges: new Set(), dims: false };

/** Rings around more nodes than this are only clutter. */
const MOST_RINGED = 6;

export function nodesHolding({ nodeOf }: Scene, instances: readonly InstanceId[]): number[] {
  return unique(instances.map((instance) => nodeOf[instance] ?? -1)).filter((node) => node >= 0);
}

/** An audit's picture has no change to follow, so what is next to the selection is lit instead. */
function withNeighbours(scene: Scene, side: Side, subjects: Set<number>): Lighting {
  const edges = scene.edges.filter((edge) => isDrawn(edge, side) && (subjects.has(edge.from) || subjects.has(edge.to)));
  return {
    selected: subjects.size <= MOST_RINGED ? subjects : new Set(),
    nodes: new Set([...subjects, ...edges.flatMap(({ from, to }) => [from, to])]),
    edges: new Set(edges),
    dims: subjects.size > 0,
  };
}

export function lightingOf(scene: Scene, side: Side, highlight: Highlight | null): Lighting {
  if (!highlight) return UNLIT;
  const subjects = nodesHolding(scene, highlight.subjects);
  if (scene.nodes.some(({ remark }) => remark !== null)) return withNeighbours(scene, side, new Set(subjects));
  const chain = nodesHolding(scene, highlight.chain);
  const spread = new Set([...subjects, ...nodesHolding(scene, highlight.others)]);
  const nodes = new Set([...chain, ...spread]);
  const links = new Set(chain.slice(1).map((node, index) => `${chain[index]} ${node}`));
  const edges = scene.edges.filter(
    (edge) =>
      links.has(`${edge.from} ${edge.to}`) ||
      (isDrawn(edge, side) &&
        spread.has(edge.from) &&
        spread.has(edge.to) &&
        (highlight.others.length === 0 || edge.cascade[side] || edge.kind !== 'value')),
  );
  return {
    selected: new Set(subjects.length <= MOST_RINGED ? subjects : []),
    nodes,
    edges: new Set(edges),
    dims: nodes.size > 0 && nodes.size < scene.nodes.length,
  };
}
