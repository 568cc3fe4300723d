/** The ways that edges take through the rows. */
import { at, groupBy, remember } from '../../../src/core/api';
import { centreOf, clamp, type Point, type Rect } from '../geometry';
import { boxesAround, type Shape } from './rows';

/** A node, or a place where a bundle passes through a row. */
interface Stop {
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
  const { nodes, boxes, edges } = shape;
  const stops: Stop[] = nodes.map((node, index) => ({ ...node, row: at(rows, index) }));
  const extents = boxes.map(() => ({ first: Infinity, last: -Infinity }));
  for (const [node, row] of rows.entries()) {
    for (const extent of boxesAround(shape, node).map((box) => at(extents, box))) {
      Object.assign(extent, { first: Math.min(extent.first, row), last: Math.max(extent.last, row) });
    }
  }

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

/** Edges keep this far from a node's corners, where its badges are, and from each other's arrowheads. */
const INSET = 16;
const BADGE_INSET = 34;
const APART = 10;
const TURN = 9;
/** Edges cross in the upper part of a gap, which leaves the lower for arrowheads and names. */
const LANDING_SHARE = 0.48;
const LONGEST_LANDING = 20;

/** Control points for each path of stops. Edges meet a node where that is shortest, so most run straight down. */
export function routesAlong(paths: readonly number[][], stops: readonly Rect[]): Point[][] {
  const hops = new Map(
    paths.flatMap((path) =>
      path.slice(1).map((lower, index) => {
        const upper = at(path, index);
        const tail = nearestOn(at(stops, upper), centreOf(at(stops, lower)).x, INSET);
        return [`${upper} ${lower}`, { lower, tail, head: nearestOn(at(stops, lower), tail, BADGE_INSET) }] as const;
      }),
    ),
  );
  for (const [lower, arriving] of groupBy(hops.values(), (hop) => hop.lower)) spread(arriving, at(stops, lower));

  return paths.map((path) =>
    path.slice(1).flatMap((lower, index) => {
      const upper = at(stops, at(path, index));
      const { tail, head } = hops.get(`${at(path, index)} ${lower}`)!;
      const [top, bottom] = [upper.y + upper.height, at(stops, lower).y];
      const landing = Math.min(LONGEST_LANDING, (bottom - top) * LANDING_SHARE);
      const bend = (bottom - landing - top) * (Math.abs(head - tail) > 4 * TURN ? 0.3 : 0.45);
      const run = head - tail;
      return [
        { x: tail, y: top },
        { x: tail, y: top + bend },
        ...(Math.abs(run) > 4 * TURN
          ? [
              { x: tail + Math.sign(run) * TURN, y: top + bend },
              { x: head - Math.sign(run) * TURN, y: bottom - landing - bend },
            ]
          : []),
        { x: head, y: bottom - landing - bend },
        { x: head, y: bottom - landing + 4 },
        { x: head, y: bottom },
      ];
    }),
  );
}

function nearestOn(rect: Rect, x: number, rightInset: number): number {
  return rect.width < INSET + rightInset
    ? centreOf(rect).x
    : clamp(x, rect.x + INSET, rect.x + rect.width - rightInset);
}

function spread(arriving: { tail: number; head: number }[], node: Rect): void {
  const room = node.width - INSET - BADGE_INSET;
  if (room <= 0 || arriving.length < 2) return;
  const gap = Math.min(APART, room / (arriving.length - 1));
  let free = node.x + INSET;
  for (const [index, hop] of arriving.sort((a, b) => a.tail - b.tail).entries()) {
    hop.head = clamp(hop.head, free, node.x + INSET + room - gap * (arriving.length - 1 - index));
    free = hop.head + gap;
  }
}

/** An S from one node to another, or a U within a row, with no regard for what lies between. */
export function directRoute(from: Rect, to: Rect): Point[] {
  const level = Math.abs(from.y - to.y) < 1;
  const start = { x: centreOf(from).x, y: from.y + (level || from.y < to.y ? from.height : 0) };
  const end = { x: centreOf(to).x, y: to.y + (!level && from.y < to.y ? 0 : to.height) };
  const bend = (end.y - start.y) / 3;
  return [
    start,
    { x: start.x, y: start.y + (level ? INSET : bend) },
    { x: end.x, y: end.y + (level ? INSET : -bend) },
    end,
  ];
}
