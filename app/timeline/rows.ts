import { at, groupBy, type Analysis } from '../../src/core/api';
import type { Scene, SceneBox, SceneNode, Track } from '../graph/scene/scene';
import { boxesAround, type Unfolded } from '../stage/unfolding';
import { laneOf, type Lane } from './lanes';

/** A node of the graph, or the heading of one of its boxes. */
export interface TimelineRow {
  kind: 'node' | 'box';
  /** Into the scene's nodes or boxes. */
  index: number;
  depth: number;
  /** The module that it is in, for a row that is not under that module's heading. */
  scope: string;
  /** One for each engine; none for a box. */
  lanes: Lane[];
}

type Entry = Pick<TimelineRow, 'kind' | 'index'> & { part: SceneBox };

/** So few are all in sight, and read best in the order of their dependencies. */
export const FEW_ROWS = 6;

const onEither =
  (test: (track: Track) => boolean) =>
  ({ tracks }: SceneNode): boolean =>
    test(tracks.opentofu) || test(tracks.pulumi);

const hasSteps = onEither(({ changing }) => changing > 0);

/** What brings a row to the top, the worst first. */
const TROUBLES: ((node: SceneNode) => boolean)[] = [
  onEither(({ losesData }) => losesData),
  onEither(({ failures, inCycle }) => inCycle || failures.length > 0),
  onEither(({ vanishes }) => vanishes),
  ({ mark }) => mark === 'outcome',
  ({ mark }) => mark === 'order',
  onEither(({ finding, changing }) => finding === 'high' && changing > 0),
  onEither(({ absences }) => absences.includes(Infinity)),
];

/**
 * The rows that differ or suffer, and then the graph's other nodes and boxes from the top down, the idle last. What the reader has
 * unfolded moves as a whole, so it opens where its row stood.
 */
export function timelineRows(analysis: Analysis, scene: Scene, unfolded: Unfolded): TimelineRow[] {
  const { nodes, boxes } = scene;
  const entries: Entry[] = [
    ...nodes.map((part, index) => ({ kind: 'node' as const, index, part })),
    ...boxes.map((part, index) => ({ kind: 'box' as const, index, part })),
  ].sort((a, b) => a.part.y - b.part.y || a.part.x - b.part.x);
  const inside = groupBy(entries, ({ part }) => part.parent);
  const within = ({ kind, index }: Entry): Entry[] => (kind === 'box' ? (inside.get(index) ?? []) : []);

  const shown = (node: SceneNode): SceneNode => {
    const [first = 'opentofu', second = first] = analysis.sides;
    return { ...node, tracks: { opentofu: node.tracks[first], pulumi: node.tracks[second] } };
  };
  const rankOf = (entry: Entry): number => {
    if (entry.kind === 'box') return Math.min(...within(entry).map(rankOf));
    if (entries.length <= FEW_ROWS) return TROUBLES.length;
    const node = shown(at(nodes, entry.index));
    const rank = TROUBLES.findIndex((has) => has(node));
    return rank >= 0 ? rank : TROUBLES.length + Number(!hasSteps(node));
  };
  const worstFirst = (some: Entry[], rank = rankOf): Entry[] => some.toSorted((a, b) => rank(a) - rank(b));
  const movable = (entry: Entry): Entry[] =>
    entry.kind === 'node' || unfolded[entry.part.key] ? [entry] : within(entry).flatMap(movable);
  const top = inside.get(null) ?? [];
  const raised = new Set(worstFirst(top.flatMap(movable)).filter((entry) => rankOf(entry) < TROUBLES.length));

  // A box that has lost its worst rows to the top goes by those that are left.
  const rankOfRest = (entry: Entry): number =>
    raised.has(entry) ? Infinity : entry.kind === 'box' ? Math.min(...within(entry).map(rankOfRest)) : rankOf(entry);

  const rowsOf = (entry: Entry, depth: number, scope = ''): TimelineRow[] => {
    const { kind, index } = entry;
    if (kind === 'node')
      return [
        { kind, index, depth, scope, lanes: analysis.sides.map((side) => laneOf(analysis, side, at(nodes, index))) },
      ];
    const under = rest(within(entry), depth + 1);
    return under.length > 0 ? [{ kind, index, depth, scope, lanes: [] }, ...under] : [];
  };
  const rest = (some: Entry[], depth: number): TimelineRow[] =>
    worstFirst(
      some.filter((entry) => !raised.has(entry)),
      rankOfRest,
    ).flatMap((entry) => rowsOf(entry, depth));
  const scopeOf = ({ part }: Entry): string =>
    boxesAround(scene, part)
      .map(({ label }) => `${label.replace(/^module\.| ×.*/g, '')} › `)
      .join('');
  return [...[...raised].flatMap((entry) => rowsOf(entry, 0, scopeOf(entry))), ...rest(top, 0)];
}

export function partOf({ nodes, boxes }: Scene, { kind, index }: TimelineRow): SceneBox {
  return at(kind === 'box' ? boxes : nodes, index);
}
