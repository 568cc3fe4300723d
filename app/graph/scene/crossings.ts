/** Where one edge passes over another. The level one is broken there, or the two would read as a junction. */
import { at, groupBy } from '../../../src/core/api';
import type { Point } from '../geometry';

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
