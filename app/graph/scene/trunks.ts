/** Long edges that share an end run as one trunk through the rows between, which keeps a wrapped fan narrow and legible. */
import { at, groupBy, remember } from '../../../src/core/api';
import { boxesAround, type Shape } from './rows';

/** A node, or a place where a trunk passes through a row. */
interface Stop {
  row: number;
  width: number;
  parent: number | null;
}

export interface Trunks {
  /** The nodes first. */
  stops: Stop[];
  /** By edge: a stop in every row, from the upper end to the lower. Empty for an edge within one row. */
  paths: number[][];
}

const TRUNK_WIDTH = 2;

export function trunksOf(shape: Shape, rows: readonly number[]): Trunks {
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
    const trunk = !downwards || at(edges, edge).alone ? `edge ${edge}` : fansOut ? `from ${upper}` : `to ${lower}`;
    const candidates = [...boxesAround(shape, lower), ...boxesAround(shape, upper)];
    const between = Array.from({ length: length - 1 }, (_, step) => {
      const row = at(rows, upper) + 1 + step;
      const parent = candidates.find((box) => at(extents, box).first <= row && row <= at(extents, box).last) ?? null;
      return remember(shared, `${trunk} ${row} ${parent}`, () => stops.push({ row, width: TRUNK_WIDTH, parent }) - 1);
    });
    return [upper, ...between, lower];
  });
  return { stops, paths };
}
