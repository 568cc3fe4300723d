import type { Viz } from '@viz-js/viz';
import { at, groupBy } from '../../../src/core/util/collections';
import { boundsOf, type Point, type Rect, type Size } from '../geometry';
import { BOX_HEADER, BOX_PADDING, MARGIN } from './metrics';
import type { Shape } from './rows';

export interface Layout extends Size {
  nodes: Rect[];
  boxes: Rect[];
  /** By edge. Empty where Graphviz gave no route. */
  routes: Point[][];
}

interface GraphvizJson {
  objects: { name: string; pos?: string; bb?: string }[];
  edges?: { id?: string; pos?: string }[];
}

const POINTS_PER_INCH = 72;
/** Routing more edges than this around the nodes takes seconds. */
const MOST_ROUTED_EDGES = 400;

let loading: Promise<Viz> | undefined;

export function loadGraphviz(): Promise<Viz> {
  return (loading ??= import('@viz-js/viz').then(({ instance }) => instance()));
}

/** Orders and places the nodes within their rows, as near to `width` as they go, and routes the edges. */
export function runGraphviz(viz: Viz, shape: Shape, rows: readonly number[], width: number): Layout {
  const { objects, edges = [] } = viz.renderJSON(dotOf(shape, rows, width), { format: 'json0' }) as GraphvizJson;
  const named = new Map(objects.map((object) => [object.name, object]));
  const splines = new Map(edges.map((edge) => [edge.id, edge.pos]));

  const nodes = shape.nodes.map((node, index): Rect => {
    const { x, y } = pointOf(named.get(`n${index}`)?.pos ?? '0,0');
    return { x: x - node.width / 2, y: y - shape.nodeHeight / 2, width: node.width, height: shape.nodeHeight };
  });
  const boxes = shape.boxes.map((_, index): Rect => {
    const [left = 0, bottom = 0, right = 0, top = 0] = (named.get(`cluster${index}`)?.bb ?? '').split(',').map(Number);
    return { x: left, y: -top, width: right - left, height: top - bottom };
  });
  const routes = shape.edges.map(({ from, to }, index) => {
    const spline = (splines.get(`e${index}`)?.split(' ') ?? []).map(pointOf);
    // Each cubic's two control points make a quadratic B-spline that follows it closely.
    const route = spline.filter((_, place) => place % 3 !== 0 || place === 0 || place === spline.length - 1);
    return at(rows, from) > at(rows, to) ? route.toReversed() : route;
  });

  const bounds = boundsOf([
    ...nodes,
    ...boxes,
    ...routes
      .filter((route) => route.length > 0)
      .map((route) => boundsOf(route.map((point) => ({ ...point, width: 0, height: 0 })))),
  ]);
  const moved = <T extends Point>(item: T): T => ({
    ...item,
    x: item.x - bounds.x + MARGIN,
    y: item.y - bounds.y + MARGIN,
  });
  return {
    width: bounds.width + 2 * MARGIN,
    height: bounds.height + 2 * MARGIN,
    nodes: nodes.map(moved),
    boxes: boxes.map(moved),
    routes: routes.map((route) => route.map(moved)),
  };
}

/** Graphviz's y runs upwards. */
function pointOf(text: string): Point {
  const [x = 0, y = 0] = text.split(',').map(Number);
  return { x, y: -y };
}

function inches(points: number): string {
  return (points / POINTS_PER_INCH).toFixed(4);
}

/** Only numbers go in: nothing from the reader's files reaches Graphviz. */
function dotOf(shape: Shape, rows: readonly number[], width: number): string {
  const nodesIn = groupBy(shape.nodes.keys(), (node) => at(shape.nodes, node).parent);
  const boxesIn = groupBy(shape.boxes.keys(), (box) => at(shape.boxes, box).parent);
  const contents = (parent: number | null): string[] => [
    ...(nodesIn.get(parent) ?? []).map((node) => `n${node} [width=${inches(at(shape.nodes, node).width)}]`),
    ...(boxesIn.get(parent) ?? []).flatMap((box) => [
      `subgraph cluster${box} { margin=${BOX_PADDING} labeljust=l`,
      `label=<<table border="0" fixedsize="true" width="${at(shape.boxes, box).width}" height="${BOX_HEADER - BOX_PADDING - 6}"><tr><td border="0" cellpadding="0"></td></tr></table>>`,
      ...contents(box),
      '}',
    ]),
  ];

  // Edges as long as the rows that they span, and a thread through all rows, leave Graphviz no other ranking.
  const edge = (a: number, b: number, attributes: string): string => {
    const [upper, lower] = at(rows, a) > at(rows, b) ? [b, a] : [a, b];
    return `n${upper} -> n${lower} [minlen=${at(rows, lower) - at(rows, upper)} ${attributes}]`;
  };
  const inRow = groupBy(rows.keys(), (node) => at(rows, node));
  const threads = [...inRow].map(
    ([row, nodes]) => `{ rank=same t${row} ${nodes.map((node) => `n${node}`).join(' ')} }`,
  );
  const count = Math.max(...rows) + 1;

  return [
    'digraph {',
    `newrank=true nodesep=${inches(shape.columnGap)} ranksep=${inches(shape.rowGap)}`,
    `ratio=compress size="${inches(width)},10000"`,
    shape.edges.length > MOST_ROUTED_EDGES ? 'splines=none nslimit=1 mclimit=0.2' : '',
    `node [shape=box fixedsize=true label="" height=${inches(shape.nodeHeight)}] edge [arrowhead=none]`,
    ...contents(null),
    ...shape.edges.map(({ from, to }, index) => edge(from, to, `id=e${index}`)),
    'node [shape=point width=0 height=0 style=invis] edge [style=invis weight=0]',
    Array.from({ length: count }, (_, row) => `t${row}`).join(' -> '),
    ...threads,
    '}',
  ].join('\n');
}
