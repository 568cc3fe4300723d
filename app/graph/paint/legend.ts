import type { Picture } from '../../stage/queries';
import type { NodeState } from '../node-state';
import type { Mark } from '../scene/scene';
import { EDGE_MEANINGS, edgeStyleOf, lookOf, paintRoute, paintStub, STUB_MEANING, type EdgeStyle } from './edges';
import { paintBody, paintChip } from './nodes';
import type { Painter } from './painter';
import { MARK_MEANINGS, paintFinding, paintMark } from './signs';

export const SWATCH_HEIGHT = 16;

export interface LegendEntry {
  text: string;
  /** Of the swatch. */
  width: number;
  paint(painter: Painter): void;
}

/** Only what is in the picture is explained. */
export function graphLegend({ scene, panes }: Picture): LegendEntry[] {
  const sides = panes.map(({ side }) => side);
  const edges = scene.edges.filter((edge) => !edge.implied);
  const styles = new Set(sides.flatMap((side) => edges.map((edge) => edgeStyleOf(scene, edge, side))));
  if (edges.some((edge) => edge.kind === 'inferred')) styles.add('inferred');
  const marks = new Set(scene.nodes.map((node) => node.mark));
  const tracks = scene.nodes.flatMap((node) => sides.map((side) => node.tracks[side]));
  const chip = { x: 1, y: 1.5, width: 15, height: 13 };
  const centre = { x: 8, y: 8 };
  const line = [0, 26].map((x) => ({ x, y: 8 }));
  const entries: (LegendEntry | false)[] = [
    ...(Object.keys(EDGE_MEANINGS) as EdgeStyle[])
      .filter((style) => styles.has(style))
      .map((style) =>
        entry(EDGE_MEANINGS[style], 26, (painter) => paintRoute(painter, line, lookOf(painter.theme, style))),
      ),
    scene.nodes.some(({ stub }) => stub) && entry(STUB_MEANING, 18, (painter) => paintStub(painter, { x: 5, y: 15 })),
    tracks.some((track) => track.removes.length + track.applies.length > 0) &&
      entry('old, new object: solid while it exists', 35, (painter) => {
        paintChip(painter, chip, 'delete', { progress: 0 }, false);
        paintChip(painter, { ...chip, x: 19 }, 'create', { progress: 0 }, false);
      }),
    tracks.some((track) => track.losesData) && bodyEntry('loses its data', null, true),
    tracks.some((track) => track.vanishes) && bodyEntry('goes missing, unnoticed by the engine', null, true),
    tracks.some((track) => track.absences.length > 0) && bodyEntry('absent', 'absent'),
    tracks.some((track) => track.overlaps.length > 0) && bodyEntry('both exist', 'both exist'),
    ...(Object.keys(MARK_MEANINGS) as Mark[])
      .filter((mark) => marks.has(mark))
      .map((mark) => entry(MARK_MEANINGS[mark], 16, (painter) => paintMark(painter, mark, centre))),
    tracks.some((track) => track.finding) &&
      entry(scene.nodes.some(({ remark }) => remark) ? 'hazard, if replaced' : 'finding', 16, (painter) =>
        paintFinding(painter, 'medium', centre),
      ),
    tracks.some((track) => track.assumed) && entry('“?” rests on a guess'),
  ];
  return [entry('a → b: b depends on a'), ...entries.filter((shown) => shown !== false)];
}

function entry(text: string, width = 0, paint: LegendEntry['paint'] = () => {}): LegendEntry {
  return { text, width, paint };
}

function bodyEntry(text: string, presence: NodeState['presence'], isLost = false): LegendEntry {
  const body = { x: 1, y: 2, width: 20, height: 12 };
  return entry(text, 22, (painter) => paintBody(painter, body, { phase: 'waiting', presence, isLost }, null));
}
