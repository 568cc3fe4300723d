import type { Side } from '../../../src/core/engines/run';
import { at } from '../../../src/core/util/collections';
import { overlaps, type Rect } from '../geometry';
import { SMALL_TEXT, type Density, type Measure } from './metrics';
import type { Link, SceneEdge } from './scene';

const HEIGHT = 13;
const CLEAR_OF_ARROW = 6;
const LONGEST = 30;

/** "token → key" where there is room, else the argument that the replacement arrives through. */
export function cascadeText(link: Link, side: Side, density: Density): string {
  const { attribute = null, argument = null } = link.cascade[side] ?? {};
  const both = `${attribute} → ${argument}`;
  if (density === 'roomy' && attribute && argument && attribute !== argument && both.length <= LONGEST) return both;
  const text = argument ?? attribute ?? '';
  return text.length > LONGEST ? `…${text.slice(1 - LONGEST)}` : text;
}

/** Names each cascade just above its arrowhead. A name with no free place is left to the tooltip. */
export function labelEdges(
  edges: SceneEdge[],
  side: Side,
  obstacles: Rect[],
  density: Density,
  measure: Measure,
): void {
  const taken = [...obstacles];
  const named = new Set<string>();
  for (const edge of edges) {
    const text = cascadeText(edge, side, density);
    if (!text || edge.implied || named.has(`${edge.to} ${text}`)) continue;
    const tip = at(edge.route, edge.route.length - 1);
    const width = measure(text, SMALL_TEXT);
    const y = tip.y - HEIGHT - (density === 'roomy' ? 10 : 3);
    const places = [tip.x + CLEAR_OF_ARROW, tip.x - CLEAR_OF_ARROW - width].map((x) => ({
      x,
      y,
      width,
      height: HEIGHT,
    }));
    // The side that the edge does not come in from is the clearer one.
    if (at(edge.route, edge.route.length - 2).x > tip.x + 1) places.reverse();
    const place = places.find((rect) => rect.x >= 0 && !taken.some((other) => overlaps(rect, other)));
    if (!place) continue;
    edge.labels[side] = { ...place, text };
    taken.push(place);
    named.add(`${edge.to} ${text}`);
  }
}
