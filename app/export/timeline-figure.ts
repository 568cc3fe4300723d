import { at } from '../../src/core/api';
import type { Rect } from '../graph/geometry';
import type { LegendEntry } from '../graph/paint/legend';
import type { Painter } from '../graph/paint/painter';
import { colourOfOp, OP_SYMBOLS, paintMark } from '../graph/paint/signs';
import { SMALL_TEXT } from '../graph/scene/metrics';
import { endOf } from '../playback/pace';
import { clockText, placeOf, ticksOf, widestGap } from '../timeline/axis';
import type { Bar, Lane, Span } from '../timeline/lanes';
import type { TimelineRow } from '../timeline/rows';
import { barText, isWarned, KEY_MEANINGS, keyEntries, laneName, laneNote, type KeyEntry } from '../timeline/words';
import { FIGURE_MARGIN, paintHeading, paintLegend, type Figure } from './figure';

const TRACK = 820;
const LANE_NAMES = 72;
const LANE = 15;
const AXIS = 20;
const INDENT = 12;
const LABEL_SIZE = 12;

type BarLook = Pick<Bar, 'op' | 'timing' | 'certainty' | 'failed' | 'contradiction'>;

export function timelineFigure(figure: Figure): string {
  const { scene, rows, panes, moments, timed, resolution } = figure.picture;
  const { painter, measure } = figure;
  const { theme } = painter;
  const end = endOf(moments);
  const labelOf = ({ kind, index, scope }: TimelineRow): string =>
    scope +
    (kind === 'box' ? at(scene.boxes, index).label : `${at(scene.nodes, index).name} ${at(scene.nodes, index).times}`);
  const names =
    Math.ceil(Math.max(0, ...rows.map((row) => row.depth * INDENT + measure(labelOf(row), LABEL_SIZE, 600)))) + 34;
  const width = names + LANE_NAMES + TRACK;
  const top = paintHeading(figure, width) + AXIS;
  const trackLeft = FIGURE_MARGIN + names + LANE_NAMES;

  for (const tick of timed ? ticksOf({ start: 0, end }, 10, resolution) : []) {
    const x = trackLeft + (TRACK * tick) / end;
    painter.path(`M${x.toFixed(1)} ${top - 14}v14`, { stroke: theme.lineStrong });
    painter.text(clockText(tick, end, resolution), { x: x + 4, y: top - 9 }, { size: SMALL_TEXT, colour: theme.muted });
  }

  let y = top;
  for (const row of rows) {
    const height = Math.max(22, row.lanes.length * (LANE + 1) + 6);
    const mark = row.kind === 'node' ? at(scene.nodes, row.index).mark : null;
    const colour = row.kind === 'box' ? theme.muted : mark === 'outcome' ? theme.difference : theme.text;
    painter.box({ x: FIGURE_MARGIN, y, width, height }, 0, {
      fill: row.kind === 'box' ? theme.sunken : theme.surface,
      stroke: theme.line,
    });
    painter.text(
      labelOf(row),
      { x: FIGURE_MARGIN + 8 + row.depth * INDENT, y: y + height / 2 },
      { size: LABEL_SIZE, weight: 600, colour },
    );
    if (mark) paintMark(painter, mark, { x: FIGURE_MARGIN + names - 10, y: y + height / 2 });
    for (const [index, lane] of row.lanes.entries()) {
      painter.at({ x: trackLeft, y: y + 3.5 + index * (LANE + 1) }, () =>
        paintLane(figure, lane, at(panes, index).label, end),
      );
    }
    y += height;
  }

  const bottom = paintLegend(figure, keyEntries(rows.flatMap((row) => row.lanes)).map(legendEntry), y + 14, width);
  return painter.document({ width: width + 2 * FIGURE_MARGIN, height: bottom + FIGURE_MARGIN }, figure.title);
}

function paintLane({ painter, measure }: Figure, lane: Lane, engine: string, end: number): void {
  const { theme } = painter;
  const y = LANE / 2;
  const rectOf = (span: Span): Rect => {
    const { left, width } = placeOf(span, { start: 0, end });
    return { x: left * TRACK, y: 0, width: Math.max(3, width * TRACK), height: LANE };
  };
  painter.text(laneName(engine), { x: -8, y }, { size: SMALL_TEXT, colour: theme.muted, align: 'end' });
  for (const span of lane.absences) paintAbsence(painter, rectOf(span));
  for (const span of lane.overlaps) paintOverlap(painter, rectOf(span));
  for (const bar of lane.bars) {
    const rect = rectOf(bar);
    const text = [barText(bar), OP_SYMBOLS[bar.op]].find(
      (candidate) => measure(candidate, SMALL_TEXT, 500) + 6 <= rect.width,
    );
    const colour = bar.timing !== 'measured' && !bar.failed ? theme.text : theme.surface;
    paintBar(painter, rect, bar);
    if (text) painter.text(text, { x: rect.x + 4, y }, { size: SMALL_TEXT, weight: 500, colour });
  }
  const note = laneNote(lane);
  const warning = { size: SMALL_TEXT, colour: theme.delete, align: 'end', halo: theme.surface } as const;
  const gap = rectOf(widestGap(lane.bars, { start: 0, end }));
  if (isWarned(lane)) painter.text(note, { x: gap.x + gap.width - 12, y }, warning);
  else if (note) painter.text(note, { x: 4, y }, { size: SMALL_TEXT, colour: theme.muted });
}

const BAR_OPACITIES: Record<Bar['timing'], number> = { measured: 1, estimated: 0.22, given: 0.08, unknown: 0 };
const HATCH_STEP = 6;

function paintBar(painter: Painter, rect: Rect, { op, timing, certainty, failed, contradiction }: BarLook): void {
  const { theme } = painter;
  const colour = failed ? theme.delete : colourOfOp(theme, op);
  const middle = { x: rect.x, y: rect.y + rect.height / 2 };
  painter.box(rect, 2, { fill: theme.surface });
  painter.box(rect, 2, { fill: colour, opacity: failed ? 1 : BAR_OPACITIES[timing] });
  painter.box(rect, 2, { stroke: failed ? theme.text : colour, dash: certainty === 'inferred' ? [1.5, 2] : [] });
  if (timing === 'given') {
    const strokes = Math.floor((rect.width - rect.height) / HATCH_STEP) + 1;
    const hatch = Array.from(
      { length: strokes },
      (_, index) => `M${index * HATCH_STEP} ${rect.height}l${rect.height} ${-rect.height}`,
    );
    painter.path(hatch.join(''), { stroke: colour, opacity: 0.4 }, rect);
  }
  if (certainty === 'chance') painter.path('M-12 0q1.5-5 3 0t3 0t3 0t3 0', { stroke: theme.text }, middle);
  if (contradiction) painter.path('M0-5l5 5l-5 5l-5-5z', { fill: theme.text, stroke: theme.surface }, rect);
}

function paintAbsence(painter: Painter, rect: Rect): void {
  painter.box(rect, 0, { fill: painter.theme.dangerWash });
  painter.path(`M0 ${rect.height / 2}h${rect.width.toFixed(1)}`, { stroke: painter.theme.delete, dash: [3, 3] }, rect);
}

function paintOverlap(painter: Painter, rect: Rect): void {
  painter.box(rect, 0, { fill: painter.theme.warningWash, stroke: painter.theme.update });
}

function legendEntry(entry: KeyEntry): LegendEntry {
  const rect = { x: entry === 'chance' ? 12 : 4, y: 3, width: 20, height: 10 };
  const look: BarLook = {
    op: 'forget',
    timing:
      entry === 'measured' || entry === 'contradicts'
        ? 'measured'
        : entry === 'unknown' || entry === 'given'
          ? entry
          : 'estimated',
    certainty: entry === 'chance' || entry === 'inferred' ? entry : 'guaranteed',
    failed: false,
    contradiction: entry === 'contradicts' ? entry : null,
  };
  const paint = entry === 'absent' ? paintAbsence : entry === 'both' ? paintOverlap : paintBar;
  return { text: KEY_MEANINGS[entry], width: rect.x + rect.width, paint: (painter) => paint(painter, rect, look) };
}
