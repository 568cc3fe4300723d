/** Graphviz puts a rank on one line however long it grows, so rows are chosen here, to a width. */
import { at, groupBy } from '../../../src/core/api';
import { BOX_HEADER, BOX_PADDING, MARGIN, STUB_LENGTH } from './metrics';

/** All that a layout depends on. It holds no text. */
export interface Shape {
  /** Without a height, a node has the usual one. */
  nodes: { width: number; height?: number; parent: number | null }[];
  /** Outer ones first. `width` is that of the header. */
  boxes: { width: number; parent: number | null }[];
  /** Dependencies first. */
  order: number[];
  /** One that is `alone` shares no bundle. */
  edges: { from: number; to: number; alone?: boolean }[];
  nodeHeight: number;
  columnGap: number;
  /** The least. Rows move apart as the edges between them need. */
  rowGap: number;
}

/** What a box would take on its own, less its padding. */
interface Claim {
  width: number;
  rows: number;
}

/** From the innermost out. */
export function boxesAround({ nodes, boxes }: Shape, node: number): number[] {
  const around: number[] = [];
  for (let box = at(nodes, node).parent; box !== null; box = at(boxes, box).parent) around.push(box);
  return around;
}

/** By box: the first and the last row that it has a node in. */
export function extentsOf(shape: Shape, rows: readonly number[]): { first: number; last: number }[] {
  const extents = shape.boxes.map(() => ({ first: Infinity, last: -Infinity }));
  for (const [node, row] of rows.entries()) {
    for (const extent of boxesAround(shape, node).map((box) => at(extents, box))) {
      Object.assign(extent, { first: Math.min(extent.first, row), last: Math.max(extent.last, row) });
    }
  }
  return extents;
}

/**
 * By node: the highest row below all its dependencies in which it still fits. Each box is packed alone first, and then
 * claims that much room, so that it does not start in a gap that it will outgrow.
 */
export function chooseRows(shape: Shape, limit: number): number[] {
  const order = placingOrder(shape);
  const claims: Claim[] = [];
  for (let box = shape.boxes.length - 1; box >= 0; box--) {
    const inside = order.filter((node) => boxesAround(shape, node).includes(box));
    const rows = pack(shape, inside, claims, limit);
    claims[box] = { width: widthOf(shape, rows, claims, box), rows: Math.max(...rows) + 1 };
  }
  return pack(shape, order, claims, limit);
}

function pack(shape: Shape, order: number[], claims: Claim[], limit: number): number[] {
  const rows = shape.nodes.map(() => -1);
  const into = groupBy(shape.edges, (edge) => edge.to);
  for (const node of order) {
    const first = Math.max(-1, ...(into.get(node) ?? []).map((edge) => at(rows, edge.from))) + 1;
    const last = Math.max(...rows) + 1;
    const allowed = Math.max(limit, widthOf(shape, rows, claims));
    let best = { row: first, width: Infinity };
    for (let row = first; row <= last && best.width > allowed; row++) {
      rows[node] = row;
      const width = widthOf(shape, rows, claims);
      if (width < best.width) best = { row, width };
    }
    rows[node] = best.row;
  }
  return rows;
}

/** Dependencies first, staying within a box for as long as possible, and long chains before loose ends. */
function placingOrder(shape: Shape): number[] {
  const { nodes, order, edges } = shape;
  const around = nodes.map((_, node) => boxesAround(shape, node));
  const position = new Map(order.map((node, index) => [node, index]));
  const forward = edges.filter(({ from, to }) => position.get(from)! < position.get(to)!);
  const outOf = groupBy(forward, (edge) => edge.from);
  const unmet = nodes.map(() => 0);
  const below = nodes.map(() => 0);
  for (const { to } of forward) unmet[to]!++;
  for (const node of order.toReversed()) {
    below[node] = Math.max(0, ...(outOf.get(node) ?? []).map(({ to }) => at(below, to) + 1));
  }

  const placed: number[] = [];
  const ready = order.filter((node) => unmet[node] === 0);
  while (ready.length > 0) {
    const open = around[placed.at(-1) ?? -1] ?? [];
    const shared = (node: number): number => at(around, node).filter((box) => open.includes(box)).length;
    const depth = (node: number): number => at(around, node).length;
    ready.sort((a, b) => shared(b) - shared(a) || at(below, b) - at(below, a) || depth(a) - depth(b) || a - b);
    const node = ready.shift()!;
    placed.push(node);
    for (const { to } of outOf.get(node) ?? []) if (--unmet[to]! === 0) ready.push(to);
  }
  return placed;
}

/** Of what is in one box, or else of the whole, with boxes counted as the rectangles that they become. */
function widthOf(
  { nodes, boxes, columnGap }: Shape,
  rows: readonly number[],
  claims: Claim[],
  within = boxes.length,
): number {
  // By box, with the root last: the width taken in each row.
  const taken: number[][] = Array.from({ length: boxes.length + 1 }, () => []);
  const take = (parent: number | null, row: number, width: number): void => {
    const widths = at(taken, parent ?? boxes.length);
    widths[row] = (widths[row] ?? -columnGap) + columnGap + width;
  };
  const widest = (box: number): number => at(taken, box).reduce((most, width) => Math.max(most, width), 0);

  for (const [node, row] of rows.entries()) if (row >= 0) take(at(nodes, node).parent, row, at(nodes, node).width);
  for (let box = boxes.length - 1; box >= 0; box--) {
    const widths = at(taken, box);
    const top = widths.findIndex((used) => used !== undefined);
    if (top < 0) continue;
    const claim = claims[box] ?? { width: 0, rows: 0 };
    const width = Math.max(widest(box), claim.width, at(boxes, box).width) + 2 * BOX_PADDING;
    for (let row = top; row < Math.max(widths.length, top + claim.rows); row++) take(at(boxes, box).parent, row, width);
  }
  return widest(within);
}

interface Levels {
  rows: { top: number; height: number; firstTrack: number }[];
  boxes: { y: number; height: number }[];
  height: number;
}

export interface Gaps {
  /** Between two tracks. */
  track: number;
  /** From a row to the first track under it. */
  lead: number;
}

/** From the last track to a box's top. */
const ABOVE_BOX = 6;
/** Of the least gap. It holds the arrowheads and their names. */
const LANDING_SHARE = 0.7;

/** How far down each row, track and box lies. A gap is as tall as what runs through it. */
export function levelsOf(shape: Shape, rowOf: readonly number[], tracks: readonly number[], gaps: Gaps): Levels {
  const extents = extentsOf(shape, rowOf);
  // How far a box reaches beyond its rows, with the boxes that start or end inside it in the same row.
  const reaches = extents.map((extent) => ({ ...extent, above: BOX_HEADER, below: BOX_PADDING }));
  for (const [box, { parent }] of [...shape.boxes.entries()].toReversed()) {
    const [inner, outer] = [at(reaches, box), reaches[parent ?? -1]];
    if (outer?.first === inner.first) outer.above = Math.max(outer.above, inner.above + BOX_HEADER);
    if (outer?.last === inner.last) outer.below = Math.max(outer.below, inner.below + BOX_PADDING);
  }
  const opening = (row: number): number =>
    Math.max(0, ...reaches.map(({ first, above }) => (first === row ? above : 0)));
  const closing = (row: number): number => Math.max(0, ...reaches.map(({ last, below }) => (last === row ? below : 0)));

  const rows: Levels['rows'] = [];
  const landing = Math.round(shape.rowGap * LANDING_SHARE);
  let [top, bottom] = [Math.max(MARGIN + opening(0), STUB_LENGTH + 1), 0];
  for (let row = 0; row <= Math.max(...rowOf); row++) {
    const heights = shape.nodes.flatMap(({ height = shape.nodeHeight }, node) => (rowOf[node] === row ? height : []));
    const height = Math.max(0, ...heights);
    const count = tracks[row] ?? 0;
    bottom = top + height + closing(row);
    const taken = count > 0 ? gaps.lead + (count - 1) * gaps.track : 0;
    const below = opening(row + 1) > 0 ? ABOVE_BOX + opening(row + 1) : landing;
    const next = Math.max(top + height + shape.rowGap, bottom + taken + below);
    rows.push({ top, height, firstTrack: next - below - Math.max(0, count - 1) * gaps.track });
    top = next;
  }

  const boxes = reaches.map(({ first, last, above, below }) => {
    const y = at(rows, first).top - above;
    return { y, height: at(rows, last).top + at(rows, last).height + below - y };
  });
  return { rows, boxes, height: bottom + MARGIN };
}
