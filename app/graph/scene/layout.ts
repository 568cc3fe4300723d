import type { Size } from '../geometry';
import { loadGraphviz, runGraphviz, type Layout } from './graphviz';
import { MARGIN } from './metrics';
import { chooseRows, type Shape } from './rows';

const REMEMBERED_LAYOUTS = 24;
/** Larger pictures are laid out once, without trying narrower rows. */
const MOST_NODES_RETRIED = 60;
/** Edges that pass through a row take room too, so rows are tried at these shares of the width. */
const ROW_SHARES = [0.98, 0.92, 0.86, 0.78, 0.68];
/** Rows close up by at most this much to make a picture fit. */
const MOST_SQUEEZE = 6;
/** A picture that must scroll anyway may be this many times as tall as it is wide. */
const TALLEST = 2.5;

const layouts = new Map<string, Layout>();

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
  const viz = await loadGraphviz();
  const area =
    shape.nodes.reduce((sum, node) => sum + node.width + shape.columnGap, 0) * (shape.nodeHeight + shape.rowGap);
  const width = Math.max(frame.width - 2 * MARGIN, Math.sqrt((2 * area) / TALLEST));
  const tried = new Set<string>();
  let best: { layout: Layout; rows: number[] } | undefined;
  for (const share of ROW_SHARES) {
    const rows = chooseRows(shape, width * share);
    if (tried.has(rows.join())) continue;
    tried.add(rows.join());
    const layout = runGraphviz(viz, shape, rows, width);
    if (!best || overflowOf(layout, frame) < overflowOf(best.layout, frame)) best = { layout, rows };
    if (layout.width <= width + 2 * MARGIN + 1 || shape.nodes.length > MOST_NODES_RETRIED) break;
  }
  const { layout, rows } = best!;
  const squeeze = Math.ceil((layout.height - frame.height) / Math.max(...rows));
  return squeeze > 0 && squeeze <= MOST_SQUEEZE
    ? runGraphviz(viz, { ...shape, rowGap: shape.rowGap - squeeze }, rows, width)
    : layout;
}
