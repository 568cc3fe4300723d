/** The scene as Cytoscape's elements. It draws the boxes and edges, and tells what the pointer is on. */
import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { at, type Side } from '../../src/core/api';
import { centreOf, type Point, type Rect } from './geometry';
import { edgeStyleOf, isDrawn, lookOf } from './paint/edges';
import { BOX_RADIUS, boxInk } from './paint/pane';
import type { Theme } from './paint/theme';
import type { Scene, SceneEdge } from './scene/scene';

export interface Target {
  kind: 'node' | 'box' | 'edge';
  index: number;
}

export function elementsOf(scene: Scene, side: Side, theme: Theme): ElementDefinition[] {
  const shape =
    (kind: Target['kind']) =>
    (rect: Rect, index: number): ElementDefinition => ({
      data: { id: `${kind}${index}`, kind, index, width: rect.width, height: rect.height },
      position: centreOf(rect),
      classes: kind,
      pannable: true,
    });
  const edges = scene.edges.flatMap((edge, index): ElementDefinition[] => {
    if (!isDrawn(edge, side)) return [];
    const { colour, width, dash } = lookOf(theme, edgeStyleOf(scene, edge, side), edge.kind);
    const ends = { source: `node${edge.from}`, target: `node${edge.to}` };
    const look = { colour, width, line: dash.length > 0 ? 'dashed' : 'solid', dash: dash.length > 0 ? dash : [1, 0] };
    return [{ data: { id: `edge${index}`, kind: 'edge', index, ...ends, ...look, ...curveOf(scene, edge) } }];
  });
  return [...scene.boxes.map(shape('box')), ...scene.nodes.map(shape('node')), ...edges];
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

export function stylesheetOf(theme: Theme): StylesheetJson {
  const { fill, stroke } = boxInk(theme);
  const flat = { 'overlay-opacity': 0, 'z-index-compare': 'manual' };
  const shape = { ...flat, shape: 'round-rectangle', width: 'data(width)', height: 'data(height)' };
  // The typings allow `data()` on fewer properties than Cytoscape does.
  return [
    { selector: 'core', style: { 'active-bg-opacity': 0 } },
    {
      selector: '.box',
      style: {
        ...shape,
        'z-index': 0,
        'corner-radius': BOX_RADIUS,
        'background-color': fill,
        'border-color': stroke,
        'border-width': 1,
      },
    },
    // The overlay paints the nodes. Unseen, they still catch the pointer, and cost no texture each.
    { selector: '.node', style: { ...shape, 'z-index': 2, opacity: 0 } },
    {
      selector: 'edge',
      style: {
        ...flat,
        'z-index': 1,
        'curve-style': 'unbundled-bezier',
        'edge-distances': 'endpoints',
        'source-endpoint': 'data(start)',
        'target-endpoint': 'data(end)',
        'control-point-weights': 'data(weights)',
        'control-point-distances': 'data(distances)',
        width: 'data(width)',
        'line-color': 'data(colour)',
        'line-style': 'data(line)',
        'line-dash-pattern': 'data(dash)',
        'target-arrow-shape': 'triangle',
        'target-arrow-color': 'data(colour)',
        'arrow-scale': 0.75,
      },
    },
  ] as StylesheetJson;
}
