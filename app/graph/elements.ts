/** Cytoscape holds a pane's elements, follows its gestures and tells what the pointer is on. The painter draws. */
import cytoscape, { type Core, type CytoscapeOptions, type ElementDefinition } from 'cytoscape';
import { at, type Side } from '../../src/core/api';
import { LARGEST_ZOOM, SMALLEST_ZOOM } from './camera';
import { centreOf, type Point } from './geometry';
import { isDrawn } from './paint/edges';
import type { Scene, SceneEdge } from './scene/scene';

export interface Target {
  kind: 'node' | 'edge';
  index: number;
}

const STYLE = [
  { selector: 'node', style: { shape: 'rectangle', width: 'data(width)', height: 'data(height)' } },
  {
    selector: 'edge',
    style: {
      'curve-style': 'unbundled-bezier',
      'edge-distances': 'endpoints',
      'source-endpoint': 'data(start)',
      'target-endpoint': 'data(end)',
      'control-point-weights': 'data(weights)',
      'control-point-distances': 'data(distances)',
    },
  },
];

/** Cytoscape's own renderer asks for sixty frames a second for as long as it lives. This one inherits only its input. */
function InputRenderer(this: object): void {
  const nothing = (): void => {};
  Object.assign(this, { data: {}, startRenderLoop: nothing, redrawHint: nothing, matchCanvasSize: nothing });
}

cytoscape('renderer', 'input', InputRenderer);

export function createGraph(container: HTMLElement): Core {
  // The typings know neither `renderer` nor all the properties that take `data()`.
  return cytoscape({
    container,
    renderer: { name: 'input' },
    style: STYLE,
    layout: { name: 'preset' },
    minZoom: SMALLEST_ZOOM,
    maxZoom: LARGEST_ZOOM,
    boxSelectionEnabled: false,
    autoungrabify: true,
    autounselectify: true,
  } as CytoscapeOptions);
}

export function fillGraph(graph: Core, scene: Scene, side: Side): void {
  const nodes = scene.nodes.map((node, index): ElementDefinition => ({
    data: { id: `node${index}`, kind: 'node', index, width: node.width, height: node.height },
    position: centreOf(node),
    pannable: true,
  }));
  const edges = scene.edges.flatMap((edge, index): ElementDefinition[] => {
    const ends = { source: `node${edge.from}`, target: `node${edge.to}` };
    return isDrawn(edge, side) ? [{ data: { kind: 'edge', index, ...ends, ...curveOf(scene, edge) } }] : [];
  });
  graph.elements().remove();
  // Measuring works out the curves, which a frame would otherwise do.
  graph.add([...nodes, ...edges]).boundingBox();
}

/** Cytoscape wants control points as a share of the way from end to end, and a distance from that line. */
function curveOf({ nodes }: Scene, { route, from, to }: SceneEdge): Record<string, unknown> {
  const [start, end] = [at(route, 0), at(route, route.length - 1)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy) || 1;
  const controls = route.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const offset = (point: Point, node: number): string => {
    const centre = centreOf(at(nodes, node));
    return `${(point.x - centre.x).toFixed(1)}px ${(point.y - centre.y).toFixed(1)}px`;
  };
  return {
    start: offset(start, from),
    end: offset(end, to),
    weights: controls.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: controls.map(({ x, y }) => (y * dx - x * dy) / length),
  };
}
