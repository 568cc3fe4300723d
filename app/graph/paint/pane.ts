import { at, groupBy, type Side } from '../../../src/core/api';
import { grow, overlaps, type Rect } from '../geometry';
import type { Lighting } from '../lighting';
import { TOGGLE_WIDTH } from '../scene/labels';
import { BOX_HEADER, BOX_PADDING, LABEL_WEIGHT, SMALL_TEXT } from '../scene/metrics';
import type { Scene, SceneBox, SceneEdge } from '../scene/scene';
import { edgeStyleOf, isDrawn, lookOf, paintEdgeLabel, paintRoute, paintStub } from './edges';
import { NODE_RADIUS, paintNode } from './nodes';
import { HALO_WIDTH, type Painter } from './painter';
import { FOLD_SIGN } from './signs';

export interface Instant {
  scene: Scene;
  side: Side;
  time: number;
  lighting: Lighting;
  /** The key of the node under the pointer or the keyboard. */
  pointed: string | null;
  /** Only this much need be painted. */
  window: Rect;
}

const BOX_RADIUS = 8;
/** How far what changes with a node's state reaches beyond it. Its badges and rings reach twice as far. */
export const NODE_REACH = 4.5;
const VEIL_OPACITY = 0.58;
/** So few have room for all their names. */
const FEW_EDGES = 6;

/** On both sides of the edge that passes over. */
const CROSSING_GAPS = 'M-4-1.7h3v3.4h-3zM1-1.7h3v3.4h-3z';

/** What stands still. */
export function paintGround(painter: Painter, scene: Scene, side: Side): void {
  const { canvas, sunken, line } = painter.theme;
  for (const box of scene.boxes) painter.box(box, BOX_RADIUS, { fill: sunken, stroke: line });
  // Where edges share a line, the heaviest lies on top. Those of a grid share all of it, so one speaks for them.
  const drawn = scene.edges
    .filter((edge) => isDrawn(edge, side))
    .sort((a, b) => Number(side in b.cascade) - Number(side in a.cascade));
  for (const alike of [...groupBy(drawn, ({ route }) => route).values()].reverse())
    paintEdge(painter, scene, at(alike, 0), side);
  for (const { isInBox, ...point } of scene.crossings)
    painter.path(CROSSING_GAPS, { fill: isInBox ? sunken : canvas }, point);
  for (const { stub } of scene.nodes) if (stub) paintStub(painter, stub);
}

/** What changes with the playhead, the pointer and the selection. */
export function paintInstant(painter: Painter, { scene, side, time, lighting, pointed, window }: Instant): void {
  const { theme } = painter;
  const inSight = [...scene.nodes.keys()].filter((index) =>
    overlaps(window, grow(at(scene.nodes, index), NODE_REACH * 2)),
  );
  const paintNodes = (lit: boolean): void => {
    for (const index of inSight) {
      if (lighting.nodes.has(index) === lit) paintNode(painter, at(scene.nodes, index), side, time, scene.density);
    }
  };
  const paintLabels = (edges: SceneEdge[], withSpare: boolean): void => {
    const written: Rect[] = [];
    for (const edge of edges) {
      const label = edge.labels[side];
      if (!label || (label.spare && (!withSpare || written.some((other) => overlaps(label, other))))) continue;
      written.push(label);
      if (overlaps(window, grow(label, HALO_WIDTH))) paintEdgeLabel(painter, scene, edge, side);
    }
  };
  const pointedNode = scene.nodes.findIndex((node) => node.key === pointed);

  paintLabels(
    scene.edges.filter((edge) => !lighting.edges.has(edge)),
    false,
  );
  paintNodes(false);
  if (lighting.dims) painter.box(window, 0, { fill: theme.canvas, opacity: VEIL_OPACITY });
  for (const edge of lighting.edges) paintEdge(painter, scene, edge, side);
  const touching = scene.edges.filter(
    (edge) => isDrawn(edge, side) && (edge.from === pointedNode || edge.to === pointedNode),
  );
  for (const edge of touching) paintEdge(painter, scene, edge, side, theme.select);
  const partners = touching.flatMap(({ from, to, viaGrid }) => (viaGrid ? [from, to] : []));
  // Under the labels and badges, so that a ring strikes nothing out.
  for (const index of new Set([...lighting.selected, pointedNode, ...partners])) {
    const node = scene.nodes[index];
    const gap = node?.mark ? 5.5 : 3;
    if (node)
      painter.box(grow(node, gap), NODE_RADIUS + gap, {
        stroke: theme.select,
        width: lighting.selected.has(index) ? 2 : 1,
      });
  }
  paintLabels([...lighting.edges], lighting.edges.size <= FEW_EDGES);
  paintLabels(touching, touching.length <= FEW_EDGES);
  for (const box of scene.boxes) if (overlaps(window, { ...box, height: BOX_HEADER })) paintBoxHeader(painter, box);
  paintNodes(true);
}

function paintEdge(painter: Painter, scene: Scene, edge: SceneEdge, side: Side, colour?: string): void {
  const look = lookOf(painter.theme, edgeStyleOf(scene, edge, side), edge.kind);
  paintRoute(painter, edge.route, { ...look, colour: colour ?? look.colour });
}

function paintBoxHeader(painter: Painter, { x, y, label }: SceneBox): void {
  const { muted, sunken } = painter.theme;
  const middle = y + BOX_HEADER / 2;
  painter.path(FOLD_SIGN, { stroke: muted, width: 1.4 }, { x: x + BOX_PADDING + 4, y: middle });
  painter.text(
    label,
    { x: x + BOX_PADDING + TOGGLE_WIDTH, y: middle },
    { size: SMALL_TEXT, weight: LABEL_WEIGHT, colour: muted, halo: sunken },
  );
}
