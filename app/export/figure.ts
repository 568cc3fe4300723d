/** What the exported pictures have in common: a heading above and a legend below. */
import { SWATCH_HEIGHT, type LegendEntry } from '../graph/paint/legend';
import type { SvgPainter } from '../graph/paint/svg-painter';
import type { Measure } from '../graph/scene/metrics';
import type { Picture } from '../stage/queries';

export interface Figure {
  picture: Picture;
  painter: SvgPainter;
  measure: Measure;
  title: string;
  /** What the picture must not be seen without. */
  remarks: string[];
}

export const FIGURE_MARGIN = 28;
const LEGEND_SIZE = 12;
const LEGEND_LINE = 21;

/** Returns where the next thing can start. */
export function paintHeading({ painter, measure, title, remarks }: Figure, width: number): number {
  let y = FIGURE_MARGIN;
  const write = (text: string, size: number, weight: number, colour: string): void => {
    for (const line of wrap(text, (part) => measure(part, size, weight) <= width)) {
      painter.text(line, { x: FIGURE_MARGIN, y: y + size / 2 }, { size, weight, colour });
      y += size * 1.45;
    }
  };
  write(title, 18, 600, painter.theme.text);
  for (const remark of remarks) write(remark.replaceAll('`', ''), 14, 400, painter.theme.muted);
  return Math.round(y + 14);
}

/** Returns where it ends. */
export function paintLegend({ painter, measure }: Figure, entries: LegendEntry[], top: number, width: number): number {
  let [x, y] = [0, top];
  for (const entry of entries) {
    const indent = entry.width > 0 ? entry.width + 6 : 0;
    const length = indent + measure(entry.text, LEGEND_SIZE);
    if (x > 0 && x + length > width) [x, y] = [0, y + LEGEND_LINE];
    painter.at({ x: FIGURE_MARGIN + Math.round(x), y }, () => {
      entry.paint(painter);
      painter.text(entry.text, { x: indent, y: SWATCH_HEIGHT / 2 }, { size: LEGEND_SIZE, colour: painter.theme.muted });
    });
    x += length + 18;
  }
  return y + SWATCH_HEIGHT;
}

function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
