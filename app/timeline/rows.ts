import { at, groupBy, type Analysis } from '../../src/core/api';
import type { Scene } from '../graph/scene/scene';
import { laneOf, type Lane } from './lanes';

/** A node of the graph, or the heading of one of its boxes. */
export interface TimelineRow {
  kind: 'node' | 'box';
  /** Into the scene's nodes or boxes. */
  index: number;
  depth: number;
  /** One for each engine; none for a box. */
  lanes: Lane[];
}

/** The graph's nodes and boxes from the top down, so that both fold as one. */
export function timelineRows(analysis: Analysis, { nodes, boxes }: Scene): TimelineRow[] {
  const parts = [
    ...nodes.map((part, index) => ({ kind: 'node' as const, index, part })),
    ...boxes.map((part, index) => ({ kind: 'box' as const, index, part })),
  ].sort((a, b) => a.part.y - b.part.y || a.part.x - b.part.x);
  const inside = groupBy(parts, ({ part }) => part.parent);

  const rowsIn = (parent: number | null, depth: number): TimelineRow[] =>
    (inside.get(parent) ?? []).flatMap(({ kind, index }) =>
      kind === 'box'
        ? [{ kind, index, depth, lanes: [] }, ...rowsIn(index, depth + 1)]
        : [{ kind, index, depth, lanes: analysis.sides.map((side) => laneOf(analysis, side, at(nodes, index))) }],
    );
  return rowsIn(null, 0);
}
