import { at, type Side } from '../../../src/core/api';
import type { Point } from '../geometry';
import { LABEL_WEIGHT, SMALL_TEXT, STUB_LENGTH } from '../scene/metrics';
import type { EdgeKind, Scene, SceneEdge } from '../scene/scene';
import type { Painter } from './painter';
import type { Theme } from './theme';

export interface EdgeLook {
  colour: string;
  width: number;
  dash: number[];
}

/** `differing` is a cascade that only this engine has. */
export type EdgeStyle = EdgeKind | 'cascade' | 'differing';

export const EDGE_MEANINGS: Record<EdgeStyle, string> = {
  cascade: 'carries a replacement',
  differing: 'replaces on one engine only',
  value: 'reads a value',
  ordering: 'order only',
  inferred: 'inferred',
  suspected: 'suspected, not declared',
  wait: 'is waited for, in a cycle',
};

const DASHES = { value: [], ordering: [5, 4], inferred: [1.5, 3], suspected: [8, 3, 2, 3] };

export function isDrawn(edge: SceneEdge, side: Side): boolean {
  return !edge.implied && (edge.kind !== 'wait' || edge.cycle.includes(side));
}

export function edgeStyleOf(scene: Scene, edge: SceneEdge, side: Side): EdgeStyle {
  if (edge.cycle.includes(side)) return 'wait';
  if (!edge.cascade[side]) return edge.kind;
  return Object.keys(edge.cascade).length === 1 && at(scene.nodes, edge.to).mark === 'outcome'
    ? 'differing'
    : 'cascade';
}

/** A cascade along an inferred edge stays dotted: it is still a guess. */
export function lookOf(theme: Theme, style: EdgeStyle, kind: EdgeKind = 'value'): EdgeLook {
  const heavy = { width: 1.8, dash: kind === 'inferred' ? [2, 2.5] : [] };
  if (style === 'wait') return { ...heavy, colour: theme.delete };
  if (style === 'cascade') return { ...heavy, colour: theme.muted };
  if (style === 'differing') return { ...heavy, colour: theme.difference };
  if (style === 'suspected') return { colour: theme.update, width: 1.8, dash: DASHES.suspected };
  return { colour: theme.lineStrong, width: style === 'inferred' ? 1.4 : 1, dash: DASHES[style] };
}

const ARROW_LENGTH = 6.5;
const ARROW_HALF_WIDTH = 3.4;

/** The same curve that Cytoscape tests the pointer against. */
export function paintRoute(painter: Painter, route: readonly Point[], { colour, width, dash }: EdgeLook): void {
  const tip = at(route, route.length - 1);
  const before = route.findLast((point) => Math.hypot(tip.x - point.x, tip.y - point.y) > 1) ?? {
    ...tip,
    y: tip.y - 1,
  };
  const length = Math.hypot(tip.x - before.x, tip.y - before.y);
  const [dx, dy] = [(tip.x - before.x) / length, (tip.y - before.y) / length];
  const behind = (back: number, aside: number): string =>
    written({ x: tip.x - dx * back - dy * aside, y: tip.y - dy * back + dx * aside });

  const controls = route.slice(1, -1);
  const end = behind(Math.min(length, ARROW_LENGTH - 2), 0);
  const curves = controls.map((control, index) => {
    const next = controls[index + 1];
    return `Q${written(control)} ${next ? written({ x: (control.x + next.x) / 2, y: (control.y + next.y) / 2 }) : end}`;
  });
  painter.path(`M${written(at(route, 0))}${curves.join('') || `L${end}`}`, { stroke: colour, width, dash });
  painter.path(
    `M${written(tip)}L${behind(ARROW_LENGTH, ARROW_HALF_WIDTH)}L${behind(ARROW_LENGTH, -ARROW_HALF_WIDTH)}z`,
    { fill: colour },
  );
}

export const STUB_MEANING = 'may depend on more than the files show';

/** An arrow from nowhere, with a question mark. */
export function paintStub(painter: Painter, tip: Point): void {
  const colour = painter.theme.update;
  paintRoute(painter, [{ x: tip.x, y: tip.y - STUB_LENGTH }, tip], { colour, width: 1.4, dash: [1.5, 1.5] });
  painter.text('?', { x: tip.x + 4, y: tip.y - STUB_LENGTH + 5 }, { size: SMALL_TEXT, weight: LABEL_WEIGHT, colour });
}

export function paintEdgeLabel(painter: Painter, scene: Scene, edge: SceneEdge, side: Side): void {
  const label = edge.labels[side];
  if (!label) return;
  const { theme } = painter;
  const { colour } = lookOf(theme, edgeStyleOf(scene, edge, side));
  const halo = at(scene.nodes, edge.to).parent === null ? theme.canvas : theme.sunken;
  painter.text(label.text, { x: label.x, y: label.y + label.height / 2 }, { size: SMALL_TEXT, colour, halo });
}

function written({ x, y }: Point): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}
