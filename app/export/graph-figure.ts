import { plural } from '../../src/core/api';
import { UNLIT } from '../graph/lighting';
import { graphLegend } from '../graph/paint/legend';
import { paintGround, paintInstant } from '../graph/paint/pane';
import { shortOrder, standingOf, stepText } from '../stage/notation';
import { FIGURE_MARGIN, paintHeading, paintLegend, type Figure } from './figure';

/** The panes share at least this width. */
const NARROWEST = 1040;
const HEADER = 34;
const PADDING = 14;

/** The whole of each pane, as it stands at `time`. */
export function graphFigure(figure: Figure, time: number): string {
  const { painter, measure } = figure;
  const { scene, panes } = figure.picture;
  const { theme } = painter;
  const paneWidth = Math.ceil(Math.max(scene.width + 2 * PADDING, NARROWEST / panes.length));
  const paneHeight = Math.ceil(HEADER + scene.height + 2 * PADDING);
  const width = paneWidth * panes.length + PADDING * (panes.length - 1);
  const top = paintHeading(figure, width);

  for (const [index, pane] of panes.entries()) {
    painter.at({ x: FIGURE_MARGIN + index * (paneWidth + PADDING), y: top }, () => {
      // The notation has no sign for a step that fails.
      const steps = pane.ending?.isHarmful && pane.source === 'recorded' ? [] : shortOrder(pane);
      const order = steps.map(stepText).join('\u2002') || plural(pane.stepCount, 'step');
      const y = HEADER / 2;
      painter.box({ x: 0, y: 0, width: paneWidth, height: paneHeight }, 8, { stroke: theme.lineStrong });
      painter.path(`M0 ${HEADER}h${paneWidth}`, { stroke: theme.line });
      painter.text(pane.label, { x: PADDING, y }, { size: 14, weight: 600, colour: theme.text });
      painter.text(
        standingOf(pane),
        { x: PADDING + measure(pane.label, 14, 600) + 10, y },
        { size: 12, colour: pane.ending?.isHarmful ? theme.delete : theme.muted },
      );
      const taken = measure(pane.label, 14, 600) + measure(standingOf(pane), 12) + measure(order, 13, 500);
      if (taken + 4 * PADDING <= paneWidth)
        painter.text(order, { x: paneWidth - PADDING, y }, { size: 13, weight: 500, colour: theme.text, align: 'end' });
      painter.at({ x: Math.round((paneWidth - scene.width) / 2), y: HEADER + PADDING }, () => {
        const window = { x: 0, y: 0, width: scene.width, height: scene.height };
        paintGround(painter, scene, pane.side);
        paintInstant(painter, { scene, side: pane.side, time, lighting: UNLIT, pointed: null, window });
      });
    });
  }

  const bottom = paintLegend(figure, graphLegend(figure.picture), top + paneHeight + PADDING, width);
  return painter.document({ width: width + 2 * FIGURE_MARGIN, height: bottom + FIGURE_MARGIN }, figure.title);
}
