/**
 * The instances of an unfolded block do not depend on each other, and edges that wound between them would say that they
 * do. So their box is laid out as one node, with the instances in a grid inside it and the edges at its border.
 */
import { at, groupBy, remember } from '../../../src/core/api';
import type { Rect, Size } from '../geometry';
import { layOut, type Layout } from './layout';
import { dependencyOrder } from './links';
import { BOX_HEADER, BOX_PADDING, type Metrics } from './metrics';
import type { Shape } from './rows';
import type { Link } from './scene';

type Part = Shape['boxes'][0];

export interface Parts {
  nodes: Part[];
  boxes: Part[];
  /** The boxes that are grids. */
  grids: Set<number>;
  links: Link[];
}

/** A grid leaves the rest of the pane's width to the edges that pass it. */
const GRID_SHARE = 0.85;
/** It leaves room for the badges on a node's corner. */
const CELL_GAP = 9;

interface Grid extends Size {
  cells: Map<number, Rect>;
}

function gridOf(members: number[], { nodes }: Parts, box: Part, height: number, frame: Size): Grid {
  const width = Math.max(...members.map((node) => at(nodes, node).width));
  const fitting = Math.max(1, Math.floor((frame.width * GRID_SHARE) / (width + CELL_GAP)));
  const rows = Math.ceil(members.length / fitting);
  const columns = Math.ceil(members.length / rows);
  const cellAt = (place: number): Rect => ({
    x: BOX_PADDING + (place % columns) * (width + CELL_GAP),
    y: BOX_HEADER + Math.floor(place / columns) * (height + CELL_GAP),
    width,
    height,
  });
  return {
    cells: new Map(members.map((node, place) => [node, cellAt(place)])),
    width: Math.max(box.width, columns * (width + CELL_GAP) - CELL_GAP) + 2 * BOX_PADDING,
    height: BOX_HEADER + rows * (height + CELL_GAP) - CELL_GAP + BOX_PADDING,
  };
}

/** Its routes are in the order of the links. */
export async function layOutParts(parts: Parts, metrics: Metrics, frame: Size): Promise<Layout> {
  const { nodes, boxes, grids, links } = parts;
  const frames = [...boxes.keys()].filter((box) => !grids.has(box));
  const frameOf = ({ parent }: Part): number | null => (parent === null ? null : frames.indexOf(parent));
  const units = [
    ...groupBy(nodes.keys(), (node) => (grids.has(at(nodes, node).parent ?? -1) ? at(nodes, node).parent : `${node}`)),
  ].map(([box, members]) =>
    typeof box === 'number'
      ? { members, box, part: at(boxes, box), grid: gridOf(members, parts, at(boxes, box), metrics.height, frame) }
      : { members, part: at(nodes, at(members, 0)) },
  );
  const unitOf: number[] = [];
  for (const [unit, { members }] of units.entries()) for (const node of members) unitOf[node] = unit;

  const joined: Link[] = [];
  const known = new Map<string, number>();
  const isAlone = ({ kind }: Link): boolean => kind === 'suspected' || kind === 'wait';
  const edgeOf = links.map((link) => {
    const [from, to] = [at(unitOf, link.from), at(unitOf, link.to)];
    return remember(known, `${from} ${to} ${isAlone(link)}`, () => joined.push({ ...link, from, to }) - 1);
  });

  const shape: Shape = {
    nodes: units.map(({ part, grid }) => ({
      width: (grid ?? part).width,
      height: grid?.height,
      parent: frameOf(part),
    })),
    boxes: frames.map((box) => ({ width: at(boxes, box).width, parent: frameOf(at(boxes, box)) })),
    order: dependencyOrder(units.length, joined),
    edges: joined.map((link) => ({ from: link.from, to: link.to, alone: isAlone(link) })),
    nodeHeight: metrics.height,
    columnGap: metrics.columnGap,
    rowGap: metrics.rowGap,
  };
  const layout = await layOut(shape, frame);
  return {
    ...layout,
    nodes: unitOf.map((unit, node) => {
      const [place, cell] = [at(layout.nodes, unit), at(units, unit).grid?.cells.get(node)];
      return cell ? { ...cell, x: place.x + cell.x, y: place.y + cell.y } : place;
    }),
    boxes: boxes.map((_, box) =>
      grids.has(box)
        ? at(
            layout.nodes,
            units.findIndex((unit) => unit.box === box),
          )
        : at(layout.boxes, frames.indexOf(box)),
    ),
    routes: edgeOf.map((edge) => at(layout.routes, edge)),
  };
}
