import type { Op, Side } from '../../../src/core/api';
import { grow, type Rect } from '../geometry';
import { applyOp, removeOp, stateAt, type NodeState, type Tally } from '../node-state';
import { TOGGLE_WIDTH } from '../scene/labels';
import { CHIP_GAP, LABEL_WEIGHT, METRICS, SMALL_TEXT, type Density } from '../scene/metrics';
import type { Mark, SceneNode } from '../scene/scene';
import type { Ink, Painter } from './painter';
import { colourOfOp, OP_SIGNS, paintFinding, paintMark, UNFOLD_SIGN } from './signs';
import type { Theme } from './theme';

export const NODE_RADIUS = 5;
/** Less of a chip than this is none. */
const SLIVER = 1e-9;

const RINGS: Record<Mark, Ink> = {
  outcome: { width: 2 },
  order: { width: 1.4 },
  possible: { width: 1.1, dash: [3, 3] },
};

/** The same for two instants only if the node looks the same, to the pixel of its chips. */
export function appearanceOf(node: SceneNode, side: Side, time: number, density: Density): string {
  const { phase, status, presence, removes, applies } = stateAt(node, side, time);
  const fills = [removes, applies].map(({ progress }) =>
    progress > 1 - SLIVER ? 'all' : Math.ceil(progress * METRICS[density].chipWidth),
  );
  return [phase, status, presence, ...fills].join();
}

export function paintNode(painter: Painter, node: SceneNode, side: Side, time: number, density: Density): void {
  const { theme } = painter;
  const { padding, labelSize, chipWidth, chipHeight } = METRICS[density];
  const track = node.tracks[side];
  const state = stateAt(node, side, time);
  const quiet = track.changing === 0 && !node.mark && node.remark === null;

  if (node.instances.length > 1) {
    painter.box({ ...node, x: node.x + 2.5, y: node.y + 2.5 }, NODE_RADIUS, {
      fill: theme.surface,
      stroke: theme.lineStrong,
    });
  }
  paintBody(painter, node, state, node.mark);

  const top = state.status ? node.y + padding / 2 + labelSize * 0.62 : node.y + node.height / 2;
  const right = node.x + node.width - padding;
  painter.text(
    node.label,
    { x: node.x + padding, y: top },
    { size: labelSize, weight: LABEL_WEIGHT, colour: quiet ? theme.muted : theme.text },
  );
  if (node.opens) painter.path(UNFOLD_SIGN, { stroke: theme.muted, width: 1.4 }, { x: right - 3, y: top });
  if (node.times) {
    painter.text(
      node.times,
      { x: right - (node.opens ? TOGGLE_WIDTH : 0) + 2, y: top },
      { size: SMALL_TEXT, colour: theme.muted, align: 'end' },
    );
  }

  // The chips stand in the order of their steps, as a plan's "-/+" and "+/-" do.
  const chips = [
    { op: removeOp(track), tally: state.removes },
    { op: applyOp(track), tally: state.applies },
  ].filter(({ tally }) => tally.total > 0);
  if (track.createFirst) chips.reverse();
  const row = {
    x: node.x + padding,
    y: node.y + node.height - padding * 0.6 - chipHeight,
    width: chipWidth,
    height: chipHeight,
  };
  for (const { op, tally } of chips) {
    paintChip(painter, row, op, tally, density === 'roomy', track.losesData);
    row.x += chipWidth + CHIP_GAP;
  }

  const told =
    density === 'roomy' &&
    state.presence &&
    node.instances.length === 1 &&
    /^(creating|destroying|failed)$/.test(state.status);
  painter.text(
    told ? `${state.status} · ${state.presence}` : state.status,
    { x: row.x + (chips.length > 0 ? 2 : 0), y: row.y + chipHeight / 2 },
    {
      size: SMALL_TEXT,
      weight: /data|missing/.test(state.status) ? LABEL_WEIGHT : 400,
      colour: statusColour(theme, state, node),
    },
  );

  const corner = { x: node.x + node.width - 3, y: node.y - 1.5 };
  if (node.mark) paintMark(painter, node.mark, corner);
  if (track.finding) paintFinding(painter, track.finding, { ...corner, x: corner.x - (node.mark ? 16 : 1) });
}

/** The outline tells of a difference, and the fill of whether the object exists, so both show at once. */
export function paintBody(
  painter: Painter,
  rect: Rect,
  state: Pick<NodeState, 'phase' | 'presence' | 'isLost'>,
  mark: Mark | null,
): void {
  const { theme } = painter;
  const { phase, presence } = state;
  const ink: Ink = { fill: mark === 'outcome' ? theme.differenceWash : theme.surface, stroke: theme.lineStrong };
  if (phase === 'stranded') Object.assign(ink, { fill: theme.sunken, stroke: theme.muted, dash: [2, 3] });
  if (state.isLost) Object.assign(ink, { fill: theme.dangerWash, stroke: theme.delete, width: 1.6, dash: [] });
  if (presence === 'absent') Object.assign(ink, { fill: theme.dangerWash, stroke: theme.delete, dash: [4, 3] });
  if (presence === 'both exist') Object.assign(ink, { fill: theme.warningWash, stroke: theme.update, dash: [] });
  if (isOp(phase)) Object.assign(ink, { stroke: colourOfOp(theme, phase), width: 1.8 });
  if (phase === 'failed') Object.assign(ink, { stroke: theme.delete, width: 2.4 });
  const ring = mark && { stroke: theme.difference, ...RINGS[mark] };
  const busy = ink.stroke !== theme.lineStrong;
  painter.box(rect, NODE_RADIUS, busy ? ink : { ...ink, ...ring });
  if (ring && busy) painter.box(grow(rect, 2.2), NODE_RADIUS + 2.2, ring);
}

/** A chip is solid as far as its object exists: the old one drains as it is deleted, the new one fills as it is made. */
export function paintChip(
  painter: Painter,
  rect: Rect,
  op: Op,
  { progress, running = 0 }: Pick<Tally, 'progress'> & Partial<Tally>,
  worded: boolean,
  holdsData = false,
): void {
  const { theme } = painter;
  const removes = op === 'delete' || op === 'forget';
  // An old object that nothing has touched yet is no cause for alarm, unless its data goes with it.
  const colour = removes && !holdsData && progress + running === 0 ? theme.muted : colourOfOp(theme, op);
  const solid = Math.min(1, removes ? 1 - progress : progress);
  const [empty, full] = [solid < SLIVER, solid > 1 - SLIVER];

  painter.box(rect, 3, {
    fill: full ? colour : theme.surface,
    stroke: colour,
    dash: empty && op !== 'update' ? [2, 2] : [],
  });
  if (!empty && !full) painter.box({ ...rect, width: rect.width * solid }, 3, { fill: colour, opacity: 0.35 });

  const ink = full ? theme.surface : colour;
  const middle = rect.y + rect.height / 2;
  const word = worded ? { delete: 'old', forget: 'old', create: 'new', update: '', read: '', invoke: '' }[op] : '';
  painter.path(OP_SIGNS[op], { stroke: ink, width: 1.5 }, { x: rect.x + (word ? 8.5 : rect.width / 2), y: middle });
  if (word) painter.text(word, { x: rect.x + 15, y: middle - 0.5 }, { size: SMALL_TEXT, weight: 500, colour: ink });
}

function isOp(phase: NodeState['phase']): phase is Op {
  return Object.hasOwn(OP_SIGNS, phase);
}

function statusColour(theme: Theme, { phase, presence, isLost }: NodeState, node: SceneNode): string {
  if (isOp(phase)) return colourOfOp(theme, phase);
  if (phase === 'failed' || presence === 'absent' || isLost) return theme.delete;
  if (node.remark && node.tracks.opentofu.finding === 'high') return theme.delete;
  if (presence) return theme.update;
  if (phase === 'stranded') return theme.text;
  return node.mark === 'outcome' ? theme.difference : theme.muted;
}
