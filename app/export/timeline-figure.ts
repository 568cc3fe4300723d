import { at, unique } from '../../src/core/api';
import type { Rect } from '../graph/geometry';
import type { LegendEntry } from '../graph/paint/legend';
import type { Painter } from '../graph/paint/painter';
import { colourOfOp, OP_SYMBOLS, paintMark } from '../graph/paint/signs';
import { SMALL_TEXT } from '../graph/scene/metrics';
import { endOf } from '../playback/pace';
import { clockText, placeOf, ticksOf } from '../timeline/axis';
import type { Bar, Lane, Span, Period } from '../timeline/lanes';
import type { TimelineRow } from '../timeline/rows';
import { barText, isWarned, KEY_MEANINGS, keyEntries, laneName, laneNote, type KeyEntry } from '../timeline/words';
import { OP_WORDS } from '../ui/action-words';
import { FIGURE_MARGIN, paintHeading, paintLegend, type Figure } from './figure';

const TRACK = 820;
const LANE_NAMES = 72;
const LANE = 15;
const THINNEST = 4;
const AXIS = 20;
const INDENT = 12;
const GAP = 10;
const LABEL_SIZE = 12;

type BarLook = Pick<Bar, 'op' | 'timing' | 'certainty' | 'failed' | 'unfinished' | 'contradiction'>;

/** Beside the track, where no bar can cover it. A short bar has no room to say that it failed. */
function remarkOn(lane: Lane): string {
  const opsOf = (test: (bar: Bar) => boolean | undefined): string[] =>
    unique(lane.bars.filter(test).map(({ op }) => OP_WORDS[op]));
  const failed = opsOf((bar) => bar.failed).map((op) => `✕ ${op} fails`);
  const unfinished = opsOf((bar) => bar.unfinished).map((op) => `${op} unfinished`);
  return [...failed, ...unfinished, laneNote(lane)].filter(Boolean).join(' · ');
}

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
  const lanes = rows.flatMap((row) => row.lanes);
  const remarks = lanes.reduce((widest, lane) => Math.max(widest, measure(remarkOn(lane), SMALL_TEXT)), 0);
  const width = names + LANE_NAMES + TRACK + Math.ceil(remarks) + 2 * GAP;
  const coarse = panes.flatMap(({ side, label }) =>
    lanes.some((lane) => lane.side === side && lane.bars.some((bar) => bar.wholeSeconds))
      ? `The log of ${label} has only whole seconds: within one, the order is exact and the lengths are not.`
      : [],
  );
  const scale = timed && end < resolution ? ['All of it took less than a second.'] : [];
  const top = paintHeading({ ...figure, remarks: [...figure.remarks, ...coarse, ...scale] }, width) + AXIS;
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

  const bottom = paintLegend(figure, keyEntries(lanes).map(legendEntry), y + 14, width);
  return painter.document({ width: width + 2 * FIGURE_MARGIN, height: bottom + FIGURE_MARGIN }, figure.title);
}

function paintLane({ painter, measure }: Figure, lane: Lane, engine: string, end: number): void {
  const { theme } = painter;
  const y = LANE / 2;
  const rectOf = (span: Span): Rect => {
    const { left, width } = placeOf(span, { start: 0, end });
    return {
      x: Math.min(left * TRACK, TRACK - THINNEST),
      y: 0,
      width: Math.max(THINNEST, width * TRACK),
      height: LANE,
    };
  };
  painter.text(laneName(engine), { x: -8, y }, { size: SMALL_TEXT, colour: theme.muted, align: 'end' });
  for (const period of lane.periods) paintPeriod(painter, rectOf(period), period.kind);
  for (const bar of lane.bars) {
    const rect = rectOf(bar);
    const text = [barText(bar), bar.failed ? '✕' : OP_SYMBOLS[bar.op]].find(
      (candidate) => measure(candidate, SMALL_TEXT, 500) + 6 <= rect.width,
    );
    const colour = bar.failed ? theme.delete : opacityOf(bar) === 1 ? theme.surface : theme.text;
    paintBar(painter, rect, bar);
    if (text) painter.text(text, { x: rect.x + 4, y }, { size: SMALL_TEXT, weight: 500, colour });
  }
  const isBad = isWarned(lane) || lane.bars.some(({ failed, unfinished }) => failed || unfinished);
  const remark = remarkOn(lane);
  if (remark)
    painter.text(remark, { x: TRACK + GAP, y }, { size: SMALL_TEXT, colour: isBad ? theme.delete : theme.muted });
}

const BAR_OPACITIES: Record<Bar['timing'], number> = { measured: 1, estimated: 0.22, given: 0.08, unknown: 0 };
const HATCH_STEP = 6;

/** Only a step that did its work is filled. */
function opacityOf({ timing, failed, unfinished }: BarLook): number {
  return failed || unfinished ? 0 : BAR_OPACITIES[timing];
}

function paintBar(painter: Painter, rect: Rect, bar: BarLook): void {
  const { op, timing, certainty, failed, unfinished, contradiction } = bar;
  const { theme } = painter;
  const colour = failed ? theme.delete : colourOfOp(theme, op);
  const middle = { x: rect.x, y: rect.y + rect.height / 2 };
  const dash = unfinished ? [5, 3] : certainty === 'inferred' ? [1.5, 2] : [];
  painter.box(rect, 2, { fill: theme.surface });
  painter.box(rect, 2, { fill: colour, opacity: opacityOf(bar) });
  painter.box(rect, 2, { stroke: colour, dash, width: failed ? 2 : 1 });
  if (timing === 'given' && !failed) {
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

function paintPeriod(painter: Painter, rect: Rect, kind: Period['kind']): void {
  const { theme } = painter;
  if (kind === 'both') return painter.box(rect, 0, { fill: theme.warningWash, stroke: theme.update });
  if (kind === 'tainted') return painter.box(rect, 0, { fill: theme.sunken, stroke: theme.delete, dash: [1.5, 2] });
  painter.box(rect, 0, { fill: theme.dangerWash });
  painter.path(`M0 ${rect.height / 2}h${rect.width.toFixed(1)}`, { stroke: theme.delete, dash: [3, 3] }, rect);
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
    failed: entry === 'failed',
    unfinished: entry === 'unfinished' || undefined,
    contradiction: entry === 'contradicts' ? entry : null,
  };
  const isPeriod = entry === 'absent' || entry === 'both' || entry === 'tainted';
  const paint = (painter: Painter): void =>
    isPeriod ? paintPeriod(painter, rect, entry) : paintBar(painter, rect, look);
  return { text: KEY_MEANINGS[entry], width: rect.x + rect.width, paint };
}
