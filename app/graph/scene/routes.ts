/** The ways that edges take through the rows. */
import { at, groupBy, remember } from '../../../src/core/api';
import { centreOf, type Point, type Rect } from '../geometry';
import { boxesAround, extentsOf, type Shape } from './rows';

/** A node, or a place where a bundle passes through a row. */
export interface Stop {
  row: number;
  width: number;
  parent: number | null;
}

export interface Bundles {
  /** The nodes first. */
  stops: Stop[];
  /** By edge: a stop in every row, from the upper end to the lower. Empty for an edge within one row. */
  paths: number[][];
}

const BUNDLE_WIDTH = 2;

/** Long edges that share an end run as one bundle through the rows between, which keeps a wrapped fan narrow. */
export function bundlesOf(shape: Shape, rows: readonly number[]): Bundles {
  const { nodes, edges } = shape;
  const stops: Stop[] = nodes.map((node, index) => ({ ...node, row: at(rows, index) }));
  const extents = extentsOf(shape, rows);

  const spans = edges.map(({ from, to }) => {
    const downwards = at(rows, from) <= at(rows, to);
    const [upper, lower] = downwards ? [from, to] : [to, from];
    return { upper, lower, downwards, length: at(rows, lower) - at(rows, upper) };
  });
  const long = spans.filter(({ length }) => length > 1);
  const [leaving, arriving] = [groupBy(long, ({ upper }) => upper), groupBy(long, ({ lower }) => lower)];
  const shared = new Map<string, number>();

  const paths = spans.map(({ upper, lower, downwards, length }, edge) => {
    if (length === 0) return [];
    const fansOut = (leaving.get(upper)?.length ?? 0) >= (arriving.get(lower)?.length ?? 0);
    const bundle = !downwards || at(edges, edge).alone ? `edge ${edge}` : fansOut ? `from ${upper}` : `to ${lower}`;
    const candidates = [...boxesAround(shape, lower), ...boxesAround(shape, upper)];
    const between = Array.from({ length: length - 1 }, (_, step) => {
      const row = at(rows, upper) + 1 + step;
      const parent = candidates.find((box) => at(extents, box).first <= row && row <= at(extents, box).last) ?? null;
      return remember(shared, `${bundle} ${row} ${parent}`, () => stops.push({ row, width: BUNDLE_WIDTH, parent }) - 1);
    });
    return [upper, ...between, lower];
  });
  return { stops, paths };
}

/** A corner's curve starts half this far from it. */
const TURN = 9;
const LOOP_DEPTH = 16;

/** Control points for one crossing of a gap: down from `start`, along the track at height `y`, and down to `end`. */
export function elbow(start: Point, y: number, end: Point): Point[] {
  const run = end.x - start.x;
  const along = Math.sign(run) * Math.min(TURN, Math.abs(run) / 2);
  return [
    start,
    { x: start.x, y: Math.max(start.y, y - TURN) },
    { x: start.x, y },
    { x: start.x + along, y },
    { x: end.x - along, y },
    { x: end.x, y },
    { x: end.x, y: Math.min(y + TURN, end.y - 2) },
    end,
  ];
}

/** An S from one node to another, or a U within a row, with no regard for what lies between. */
export function directRoute(from: Rect, to: Rect): Point[] {
  const level = Math.abs(from.y - to.y) < 1;
  const start = { x: centreOf(from).x, y: from.y + (level || from.y < to.y ? from.height : 0) };
  const end = { x: centreOf(to).x, y: to.y + (!level && from.y < to.y ? 0 : to.height) };
  const bend = (end.y - start.y) / 3;
  return [
    start,
    { x: start.x, y: start.y + (level ? LOOP_DEPTH : bend) },
    { x: end.x, y: end.y + (level ? LOOP_DEPTH : -bend) },
    end,
  ];
}

/** A straight stretch, at `place` on one axis and between two values of the other. */
interface Stretch {
  place: number;
  from: number;
  to: number;
}

/** Nearer than this to a stretch's end, the line is already turning. */
const CORNER = 3;

function stretchesOf(routes: Point[][], fixed: 'x' | 'y', moving: 'x' | 'y'): Stretch[] {
  return routes.flatMap((route) => {
    const starts = [...route.keys()].filter((index) => route[index - 1]?.[fixed] !== at(route, index)[fixed]);
    return starts.flatMap((start, place) => {
      const ends = [at(route, start), at(route, (starts[place + 1] ?? route.length) - 1)].map((end) => end[moving]);
      const [from, to] = [Math.min(...ends) + CORNER, Math.max(...ends) - CORNER];
      return from < to ? { place: at(route, start)[fixed], from, to } : [];
    });
  });
}

/** Where one edge passes over another. The level one is broken there, or the two would read as a junction. */
export function crossingsOf(routes: Point[][]): Point[] {
  const covers =
    (value: number) =>
    ({ from, to }: Stretch): boolean =>
      from < value && value < to;
  const uprights = stretchesOf(routes, 'x', 'y');
  return [...groupBy(stretchesOf(routes, 'y', 'x'), ({ place }) => place)].flatMap(([y, levels]) =>
    [...new Set(uprights.filter(covers(y)).map(({ place }) => place))].flatMap((x) =>
      levels.some(covers(x)) ? { x, y } : [],
    ),
  );
}
