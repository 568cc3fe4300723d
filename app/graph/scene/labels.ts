/** The text in the picture, and the room that it takes. */
import { at, groupBy, type Side } from '../../../src/core/api';
import { formatCount } from '../../ui/format';
import { overlaps, type Point, type Rect } from '../geometry';
import type { Fold, Outline, Placed } from './folds';
import { CHIP_GAP, LABEL_WEIGHT, METRICS, SMALL_TEXT, STUB_LENGTH, type Density, type Measure } from './metrics';
import type { Link, SceneEdge, SceneNode } from './scene';

export interface Sized {
  label: string;
  name: string;
  times: string;
  width: number;
  parent: number | null;
}

/** Room for the sign that folds or unfolds. */
export const TOGGLE_WIDTH = 12;
const SPACE = 6;
/** In characters: what the timeline's column takes, and a box's header. */
const LONGEST_NAME = 44;
const LONGEST_HEADER = 31;

/** A node is as wide as its label or as the longest thing that its status may say, so it never changes in playback. */
export function sizeNodes({ nodes }: Outline, density: Density, measure: Measure): Sized[] {
  const metrics = METRICS[density];
  const labels = labelsOf(nodes, metrics.longestLabel, density !== 'roomy');
  const names = labelsOf(nodes, LONGEST_NAME, density !== 'roomy');
  return nodes.map(({ fold, parent }, index) => {
    const label = at(labels, index);
    const count = fold.instances.length;
    const times = fold.times > 1 ? `×${formatCount(fold.times)}` : '';
    const suffix = (times ? SPACE + measure(times, SMALL_TEXT) : 0) + (fold.children ? TOGGLE_WIDTH : 0);
    const statuses = count > 1 ? [metrics.longestStatus, `destroying ${count}/${count}`] : [metrics.longestStatus];
    const status =
      2 * (metrics.chipWidth + CHIP_GAP) + 2 + Math.max(...statuses.map((text) => measure(text, SMALL_TEXT)));
    const width = Math.max(measure(label, metrics.labelSize, LABEL_WEIGHT) + suffix, status);
    return { label, name: at(names, index), times, width: Math.ceil(width) + 2 * metrics.padding, parent };
  });
}

export function sizeBoxes({ boxes }: Outline, density: Density, measure: Measure): Sized[] {
  const labels = labelsOf(boxes, LONGEST_HEADER, density !== 'roomy');
  return boxes.map(({ fold, parent }, index) => {
    const times = fold.times > 1 ? ` ×${formatCount(fold.times)}` : '';
    const label = `${at(labels, index)}${times}`;
    const width = Math.ceil(measure(label, SMALL_TEXT, LABEL_WEIGHT)) + TOGGLE_WIDTH;
    return { label, name: label, times, width, parent };
  });
}

/** Labels need only differ within a box. */
function labelsOf(parts: Placed[], limit: number, terse: boolean): string[] {
  const labels: string[] = [];
  for (const siblings of groupBy(parts.keys(), (index) => at(parts, index).parent).values()) {
    const folds = siblings.map((index) => at(parts, index).fold);
    for (const [place, label] of shortLabels(folds, limit, terse).entries()) {
      labels[at(siblings, place)] = label;
    }
  }
  return labels;
}

export type Naming = Pick<Fold, 'type' | 'provider' | 'name'>;

/** Names that, by convention, say nothing. */
const FILLER_NAMES = new Set(['this']);
/** A type that is too long by only this many characters stays whole: a cut would cost more than it saves. */
const LEEWAY = 7;
const KEPT_HEAD = 6;
const KEPT_BEFORE_DIFFERENCE = 5;

/** Shortens the labels of neighbours towards `limit` characters, but never so that two different ones read alike. */
export function shortLabels(namings: readonly Naming[], limit: number, terse: boolean): string[] {
  const names = namings.map(({ name }) => name);
  const [usual] = [...groupBy(namings, ({ provider }) => provider)]
    .filter(([provider]) => provider)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([provider]) => provider);
  const labels = namings.map((naming) => {
    const name = squeeze(naming.name, names, limit);
    const short = terse && naming.type && FILLER_NAMES.has(name) ? '' : name;
    const fits = !(terse && naming.provider === usual) && joined(naming.type, short).length <= limit;
    if (fits) return joined(naming.type, short);
    if (isToken(naming.type)) return `${name} (${naming.type.split(':').at(-1)})`;
    return joined(shortType(naming, limit - short.length - 1), short);
  });
  const full = namings.map(({ type, name }) => joined(type, name));
  const readers = groupBy(full.keys(), (index) => labels[index]);
  return full.map((whole, index) => {
    const label = labels[index] ?? whole;
    return readers.get(label)?.every((other) => full[other] === whole) ? label : whole;
  });
}

const isToken = (type: string): boolean => type.includes(':');

/** `aws_vpc.main`, or `main (aws:ec2:Vpc)`. */
export function joined(type: string, name: string): string {
  if (!type || !name) return type || name;
  return isToken(type) ? `${name} (${type})` : `${type}.${name}`;
}

/** A type's last words say what it is; the first are shared with its relatives. */
function shortType({ type, provider }: Naming, room: number): string {
  const mode = /^(data|ephemeral)\./.exec(type)?.[0] ?? '';
  const whole = type.slice(mode.length).split('_');
  // "null_resource" and "terraform_data" mean nothing without their first word.
  const words =
    whole[0] === provider && !/^(resource|data|id)$/.test(whole.slice(1).join('_')) ? whole.slice(1) : whole;
  let first = 0;
  const excess = (): number => mode.length + words.slice(first).join('_').length - room;
  if (excess() > LEEWAY) while (words.length - first > 2 && excess() > 0) first++;
  return `${first > 0 ? `${mode.replace('.', ' ')}…` : mode}${words.slice(first).join('_') || type}`;
}

/** Keeps the start, and the stretch where it parts from the most similar of its neighbours. */
function squeeze(name: string, neighbours: readonly string[], limit: number): string {
  if (name.length <= limit) return name;
  const difference = Math.max(
    0,
    ...neighbours.filter((other) => other !== name).map((other) => sharedStart(name, other)),
  );
  const room = limit - KEPT_HEAD - 1;
  const from = Math.min(difference - KEPT_BEFORE_DIFFERENCE, name.length - room);
  if (from <= KEPT_HEAD) {
    const head = Math.max(Math.floor(limit / 2), difference + KEPT_BEFORE_DIFFERENCE);
    return `${name.slice(0, head)}…${name.slice(-Math.max(KEPT_HEAD, limit - head - 1))}`;
  }
  return `${name.slice(0, KEPT_HEAD)}…${name.slice(from, from + room)}${from + room < name.length ? '…' : ''}`;
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

const EDGE_LABEL_HEIGHT = 11;
const BADGE = 16;
/** Above its node. */
const BADGE_RISE = 8;
const CLEAR_OF_ARROW = 5;
/** A name stands at least this far from any other line, so that it is plain which arrow it belongs to. */
const CLEAR_OF_OTHERS = 13;
const LONGEST_EDGE_LABEL = 30;

/** "token → key" where there is room, else the argument that the replacement arrives through. */
function cascadeText(link: Link, side: Side, density: Density): string {
  const { attribute = null, argument = null } = link.cascade[side] ?? {};
  const both = `${attribute} → ${argument}`;
  if (density === 'roomy' && attribute && argument && attribute !== argument && both.length <= LONGEST_EDGE_LABEL)
    return both;
  const text = argument ?? attribute ?? '';
  return text.length > LONGEST_EDGE_LABEL ? `…${text.slice(1 - LONGEST_EDGE_LABEL)}` : text;
}

interface Room {
  width: number;
  obstacles: Rect[];
  density: Density;
  measure: Measure;
}

/** Names each cascade just above its arrowhead. */
export function labelEdges(edges: SceneEdge[], side: Side, { obstacles, density, measure, ...room }: Room): void {
  const taken = [...obstacles];
  const lines = edges.flatMap(({ route }) => straightRuns(route));
  const named = new Set<string>();
  for (const edge of edges) {
    const text = cascadeText(edge, side, density);
    const tip = at(edge.route, edge.route.length - 1);
    // Set tight, a fan that carries one name says it once in each row.
    const sayings = [
      `${edge.to} ${text}`,
      `${tip.x} ${tip.y}`,
      ...(density === 'compact' ? [`${edge.from} at ${tip.y} ${text}`] : []),
    ];
    if (!text) continue;
    const width = measure(text, SMALL_TEXT);
    const y = tip.y - EDGE_LABEL_HEIGHT - (density === 'roomy' ? BADGE_RISE + 1 : 2.5);
    const places = [tip.x + CLEAR_OF_ARROW, tip.x - CLEAR_OF_ARROW - width]
      .map((x) => ({ x, y, width, height: EDGE_LABEL_HEIGHT }))
      .filter((rect) => rect.x >= 0 && rect.x + width <= room.width);
    const isClear = (rect: Rect): boolean => {
      const around = { ...rect, x: rect.x - CLEAR_OF_OTHERS, width: width + 2 * CLEAR_OF_OTHERS };
      return (
        !taken.some((other) => overlaps(rect, other)) &&
        !lines.some((line) => line.x !== tip.x && overlaps(around, line))
      );
    };
    const free = places.find(isClear);
    const place = free ?? places[0];
    const spare = !free || sayings.some((saying) => named.has(saying));
    if (place) edge.labels[side] = { ...place, text, spare };
    if (spare) continue;
    taken.push({ ...free, x: free.x - SPACE, width: width + 2 * SPACE });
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
    return before.x === x ? [{ x, y: Math.min(y, before.y), width: 1, height: Math.abs(y - before.y) }] : [];
  });
}

export function badgesOf(nodes: SceneNode[], side: Side): Rect[] {
  return nodes.flatMap(({ x, y, width, mark, tracks, stub }) => {
    const length = BADGE * [mark, tracks[side].finding].filter(Boolean).length;
    return [
      ...(length > 0 ? [{ x: x + width + 4 - length, y: y - BADGE_RISE, width: length, height: BADGE_RISE }] : []),
      ...(stub ? [{ x: stub.x - SPACE, y: y - STUB_LENGTH, width: BADGE, height: STUB_LENGTH }] : []),
    ];
  });
}
