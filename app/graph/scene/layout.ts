import type { Viz } from '@viz-js/viz';
import { at, groupBy, unique } from '../../../src/core/api';
import type { Point, Rect, Size } from '../geometry';
import { BOX_HEADER, BOX_PADDING, MARGIN } from './metrics';
import { bundlesOf, elbow, type Bundles, type Stop } from './routes';
import { chooseRows, extentsOf, levelsOf, type Gaps, type Shape } from './rows';
import { assignTracks } from './tracks';

const REMEMBERED_LAYOUTS = 24;
/** Larger pictures are laid out once, without trying narrower rows. */
const MOST_NODES_RETRIED = 60;
/** Edges that pass through a row take room too, so rows are tried at these shares of the width. */
const ROW_SHARES = [0.98, 0.92, 0.86, 0.78, 0.68];
/** The first with which the picture fits is taken, and the usual one if it must scroll anyway. */
const USUAL_GAPS: Gaps = { track: 6, lead: 6 };
const GAPS: Gaps[] = [{ track: 9, lead: 14 }, { track: 8, lead: 10 }, USUAL_GAPS];
const TIGHT_GAPS: Gaps = { track: 4, lead: 6 };
/** A picture that must scroll anyway may be this many times as tall as it is wide. */
const TALLEST = 2.5;

const layouts = new Map<string, Layout>();
let loading: Promise<Viz> | undefined;

/** Most changes of settings leave the shape as it was, and with it the layout. */
export async function layOut(shape: Shape, frame: Size): Promise<Layout> {
  if (shape.nodes.length === 0) return { width: 0, height: 0, nodes: [], boxes: [], routes: [] };
  const key = JSON.stringify([shape, frame]);
  const layout = layouts.get(key) ?? (await bestLayout(shape, frame));
  layouts.delete(key);
  layouts.set(key, layout);
  for (const oldest of [...layouts.keys()].slice(0, -REMEMBERED_LAYOUTS)) layouts.delete(oldest);
  return layout;
}

/** How many times too large it is. Scrolling down is less of a loss than scrolling sideways. */
export function overflowOf(layout: Size, frame: Size): number {
  return Math.max(1, layout.width / frame.width) ** 4 * Math.max(1, layout.height / frame.height);
}

async function bestLayout(shape: Shape, frame: Size): Promise<Layout> {
  const viz = await (loading ??= import('@viz-js/viz').then(({ instance }) => instance()));
  const area =
    shape.nodes.reduce((sum, node) => sum + node.width + shape.columnGap, 0) * (shape.nodeHeight + shape.rowGap);
  const width = Math.max(frame.width - 2 * MARGIN, Math.sqrt((2 * area) / TALLEST));
  const tried = new Set<string>();
  let best: Layout | undefined;
  for (const share of ROW_SHARES) {
    const rows = chooseRows(shape, width * share);
    if (tried.has(rows.join())) continue;
    tried.add(rows.join());
    const layout = layoutInRows(viz, shape, rows, { width, height: frame.height });
    if (!best || overflowOf(layout, frame) < overflowOf(best, frame)) best = layout;
    if (layout.width <= width + 2 * MARGIN + 1 || shape.nodes.length > MOST_NODES_RETRIED) break;
  }
  return best!;
}

export interface Layout extends Size {
  nodes: Rect[];
  boxes: Rect[];
  /** By edge. Empty for an edge within one row. */
  routes: Point[][];
}

interface GraphvizJson {
  objects: { name: string; pos?: string; bb?: string }[];
}

/** Half a pixel off the grid, a one-pixel line is sharp. */
const SHARP = 0.5;
const POINTS_PER_INCH = 72;
/** What Graphviz adds to the height of a cluster's label. */
const LABEL_PADDING = 8;
/** Past this many stops, Graphviz is told to polish less. */
const MOST_POLISHED_STOPS = 400;

function layoutInRows(viz: Viz, shape: Shape, rows: readonly number[], room: Size): Layout {
  const bundles = bundlesOf(shape, rows);
  const across = placeAcross(viz, shape, bundles, room.width);
  const extents = extentsOf(shape, rows);
  const headerEndOver = ({ parent, row }: Stop): number | undefined =>
    parent !== null && at(extents, parent).first === row
      ? at(across.boxes, parent).x + at(shape.boxes, parent).width + 2 * BOX_PADDING
      : undefined;
  const places = bundles.stops.map((stop, index) => ({
    ...stop,
    x: at(across.stops, index),
    headerEnd: headerEndOver(stop),
  }));
  const { hops, counts } = assignTracks(bundles.paths, places);
  const heightWith = (gaps: Gaps): number => levelsOf(shape, rows, counts, gaps).height;
  const gaps =
    GAPS.find((tried) => heightWith(tried) <= room.height) ??
    (heightWith(TIGHT_GAPS) <= room.height + 2 * MARGIN ? TIGHT_GAPS : USUAL_GAPS);
  const levels = levelsOf(shape, rows, counts, gaps);

  const stops = places.map(({ x, width, row }, index): Rect => {
    const { top, height } = at(levels.rows, row);
    const node = shape.nodes[index];
    return { x, y: top + SHARP, width, height: node ? (node.height ?? shape.nodeHeight) : height };
  });
  const routes = hops.map((path) =>
    path.flatMap(({ upper, lower, tail, head, track }) => {
      const { y, height } = at(stops, upper);
      const level = at(levels.rows, at(places, upper).row).firstTrack + track * gaps.track + SHARP;
      return elbow({ x: tail, y: y + height }, level, { x: head, y: at(stops, lower).y });
    }),
  );
  return {
    width: across.width,
    height: levels.height,
    nodes: stops.slice(0, shape.nodes.length),
    boxes: levels.boxes.map(({ y, height }, box) => ({ ...at(across.boxes, box), y: y + SHARP, height })),
    routes: shape.edges.map(({ from, to }, edge) =>
      at(rows, from) > at(rows, to) ? at(routes, edge).toReversed() : at(routes, edge),
    ),
  };
}

interface Across {
  width: number;
  /** Their left sides. */
  stops: number[];
  boxes: Pick<Rect, 'x' | 'width'>[];
}

/** Graphviz orders and places what is in each row, as near to `width` as it goes. */
function placeAcross(viz: Viz, shape: Shape, bundles: Bundles, width: number): Across {
  const { objects } = JSON.parse(viz.renderString(dotOf(shape, bundles, width), { format: 'json0' })) as GraphvizJson;
  const named = new Map(objects.map((object) => [object.name, object]));
  const numbers = (text = ''): number[] => text.split(',').map(Number);
  const stops = bundles.stops.map((stop, index) => {
    const [middle = 0] = numbers(named.get(`n${index}`)?.pos);
    return { x: middle - stop.width / 2, width: stop.width };
  });
  const boxes = shape.boxes.map((_, index) => {
    const [left = 0, , right = 0] = numbers(named.get(`cluster${index}`)?.bb);
    return { x: left, width: right - left };
  });

  const all = [...stops, ...boxes];
  const left = Math.min(...all.map(({ x }) => x));
  const moved = (x: number): number => Math.round(x - left) + MARGIN + SHARP;
  return {
    width: Math.max(...all.map((one) => one.x + one.width)) - left + 2 * MARGIN,
    stops: stops.map(({ x }) => moved(x)),
    boxes: boxes.map((box) => ({ ...box, x: moved(box.x) })),
  };
}

function inches(points: number): string {
  return (points / POINTS_PER_INCH).toFixed(4);
}

/** Only numbers go in: nothing from the reader's files reaches Graphviz. */
function dotOf(shape: Shape, { stops, paths }: Bundles, width: number): string {
  const stopsIn = groupBy(stops.keys(), (stop) => at(stops, stop).parent);
  const boxesIn = groupBy(shape.boxes.keys(), (box) => at(shape.boxes, box).parent);
  const header = (box: number): string =>
    `<table border="0" cellspacing="0" fixedsize="true" width="${at(shape.boxes, box).width}" height="${BOX_HEADER - BOX_PADDING - LABEL_PADDING}"><tr><td cellpadding="0"></td></tr></table>`;
  const contents = (parent: number | null): string[] => [
    ...(stopsIn.get(parent) ?? []).map((stop) => `n${stop} [width=${inches(at(stops, stop).width)}]`),
    ...(boxesIn.get(parent) ?? []).flatMap((box) => [
      `subgraph cluster${box} { margin=${BOX_PADDING} label=<${header(box)}>`,
      ...contents(box),
      '}',
    ]),
  ];

  const isBundle = (stop: number): boolean => stop >= shape.nodes.length;
  const hop = (upper: number, lower: number): string =>
    `n${upper} -> n${lower} [weight=${isBundle(upper) && isBundle(lower) ? 4 : 1}]`;
  const rows = [...groupBy(stops.keys(), (stop) => at(stops, stop).row)].sort(([a], [b]) => a - b);

  return [
    'digraph {',
    `newrank=true splines=none nodesep=${inches(shape.columnGap)} ranksep=${inches(shape.rowGap)}`,
    `ratio=compress size="${inches(width)},10000"`,
    stops.length > MOST_POLISHED_STOPS ? 'nslimit=2 mclimit=0.3' : '',
    `node [shape=box fixedsize=true label="" height=${inches(shape.nodeHeight)}]`,
    ...contents(null),
    ...unique(paths.flatMap((path) => path.slice(1).map((lower, index) => hop(at(path, index), lower)))),
    // A weightless thread through the rows leaves Graphviz no other ranking.
    ...rows.map(([, members]) => `{ rank=same ${members.map((stop) => `n${stop}`).join(' ')} }`),
    `edge [weight=0] ${rows.map(([, [first]]) => `n${first}`).join(' -> ')}`,
    '}',
  ].join('\n');
}
