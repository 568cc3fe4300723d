import { at, type Side } from '../../../src/core/api';
import { overlaps, type Point, type Rect } from '../geometry';
import { SMALL_TEXT, type Density, type Measure } from './metrics';
import type { Link, SceneEdge, SceneNode } from './scene';

const HEIGHT = 11;
const BADGE = 16;
const CLEAR_OF_ARROW = 6;
const LONGEST = 30;

/** "token → key" where there is room, else the argument that the replacement arrives through. */
function cascadeText(link: Link, side: Side, density: Density): string {
  const { attribute = null, argument = null } = link.cascade[side] ?? {};
  const both = `${attribute} → ${argument}`;
  if (density === 'roomy' && attribute && argument && attribute !== argument && both.length <= LONGEST) return both;
  const text = argument ?? attribute ?? '';
  return text.length > LONGEST ? `…${text.slice(1 - LONGEST)}` : text;
}

interface Room {
  width: number;
  obstacles: Rect[];
  density: Density;
  measure: Measure;
}

/** Names each cascade just above its arrowhead.  */
export function labelEdges(edges: SceneEdge[], side: Side, { obstacles, density, measure, ...room }: Room): void {
  const taken = [...obstacles, ...edges.flatMap(({ route }) => straightRuns(route))];
  const named = new Set<string>();
  for (const edge of edges) {
    const text = cascadeText(edge, side, density);
    const tip = at(edge.route, edge.route.length - 1);
    // Set tight, a fan that carries one name says it once in each row.
    const sayings = [`${edge.to} ${text}`, ...(density === 'compact' ? [`${edge.from} at ${tip.y} ${text}`] : [])];
    if (!text) continue;
    const width = measure(text, SMALL_TEXT);
    const y = tip.y - HEIGHT - (density === 'roomy' ? 7 : 2.5);
    const places = [tip.x + CLEAR_OF_ARROW, tip.x - CLEAR_OF_ARROW - width]
      .map((x) => ({ x, y, width, height: HEIGHT }))
      .filter((rect) => rect.x >= 0 && rect.x + width <= room.width);
    const free = places.find((rect) => !taken.some((other) => overlaps(rect, other)));
    const place = free ?? places[0];
    const spare = !free || sayings.some((saying) => named.has(saying));
    if (place) edge.labels[side] = { ...place, text, spare };
    if (spare) continue;
    taken.push(free);
    for (const saying of sayings) named.add(saying);
  }
  const labels = edges.flatMap((edge) => edge.labels[side] ?? []).filter((label) => !label.spare);
  for (const { labels: own } of edges) {
    const label = own[side];
    if (label?.spare && labels.some((other) => overlaps(label, other))) delete own[side];
  }
}

function straightRuns(route: Point[]): Rect[] {
  return route.slice(1).flatMap(({ x, y }, index) => {
    const before = at(route, index);
    return before.x === x ? [{ x: x - 2, y: Math.min(y, before.y), width: 4, height: Math.abs(y - before.y) }] : [];
  });
}

export function badgesOf(nodes: SceneNode[], side: Side): Rect[] {
  return nodes.flatMap(({ x, y, width, mark, tracks }) => {
    const length = BADGE * [mark, tracks[side].finding].filter(Boolean).length;
    return length > 0 ? [{ x: x + width + 4 - length, y: y - 5, width: length, height: 5 }] : [];
  });
}
