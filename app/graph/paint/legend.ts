import type { Picture } from '../../stage/queries';
import type { Mark } from '../scene/scene';
import { EDGE_MEANINGS, edgeStyleOf, lookOf, paintRoute, type EdgeStyle } from './edges';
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

export const ARROW_MEANING = 'a → b: b depends on a';

/** Only what is in the picture is explained. */
export function graphLegend({ scene, panes }: Picture): LegendEntry[] {
  const sides = panes.map(({ side }) => side);
  const edges = scene.edges.filter((edge) => !edge.implied);
  const styles = new Set(sides.flatMap((side) => edges.map((edge) => edgeStyleOf(scene, edge, side))));
  if (edges.some((edge) => edge.kind === 'inferred')) styles.add('inferred');
  const marks = new Set(scene.nodes.map((node) => node.mark));
  const tracks = scene.nodes.flatMap((node) => sides.map((side) => node.tracks[side]));
  const chip = { x: 1, y: 1.5, width: 15, height: 13 };
  const body = { x: 1, y: 2, width: 20, height: 12 };
  const centre = { x: 8, y: 8 };
  const when = (shown: boolean, text: string, width: number, paint: LegendEntry['paint']): LegendEntry[] =>
    shown ? [{ text, width, paint }] : [];

  return [
    ...(Object.keys(EDGE_MEANINGS) as EdgeStyle[]).flatMap((style) =>
      when(styles.has(style), EDGE_MEANINGS[style], 26, (painter) =>
        paintRoute(
          painter,
          [
            { x: 0, y: 8 },
            { x: 26, y: 8 },
          ],
          lookOf(painter.theme, style),
        ),
      ),
    ),
    ...when(
      tracks.some((track) => track.removes.length + track.applies.length > 0),
      'old, new object: solid while it exists',
      35,
      (painter) => {
        paintChip(painter, chip, 'delete', { progress: 0 }, false);
        paintChip(painter, { ...chip, x: 19 }, 'create', { progress: 0 }, false);
      },
    ),
    ...when(
      tracks.some((track) => track.absences.length > 0),
      'absent',
      22,
      (painter) => paintBody(painter, body, { phase: 'waiting', presence: 'absent' }, null),
    ),
    ...when(
      tracks.some((track) => track.overlaps.length > 0),
      'both exist',
      22,
      (painter) => paintBody(painter, body, { phase: 'waiting', presence: 'both exist' }, null),
    ),
    ...(Object.keys(MARK_MEANINGS) as Mark[]).flatMap((mark) =>
      when(marks.has(mark), MARK_MEANINGS[mark], 16, (painter) => paintMark(painter, mark, centre)),
    ),
    ...when(
      tracks.some((track) => track.finding),
      'finding',
      16,
      (painter) => paintFinding(painter, 'medium', centre),
    ),
    ...when(
      tracks.some((track) => track.assumed),
      '“?” rests on a guess',
      0,
      () => {},
    ),
  ];
}
