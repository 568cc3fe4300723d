/** How far down each row, track and box lies. A gap is as tall as what runs through it. */
import { at } from '../../../src/core/api';
import { BOX_HEADER, BOX_PADDING, MARGIN, STUB_LENGTH } from './metrics';
import { extentsOf, type Shape } from './rows';

export interface Levels {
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
