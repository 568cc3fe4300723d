/** The stage as standalone SVG, folded as it is on the screen. */
import { formatSeconds } from '../../src/core/api';
import { svgPainter } from '../graph/paint/svg-painter';
import { readTheme } from '../graph/paint/theme';
import { measureIn } from '../graph/scene/metrics';
import { usePlayback } from '../store/playback';
import { useSession } from '../store/session';
import { timelineFigure } from './timeline-figure';
import { settledPicture } from '../stage/director';
import { graphFigure } from './graph-figure';
import { standingOf } from '../stage/notation';
import type { Figure } from './figure';

export async function graphSvg(): Promise<string> {
  const picture = await settledPicture();
  const { time } = usePlayback.getState();
  return graphFigure(newFigure(time > 0 ? [`As it stands ${formatSeconds(time)} into the apply.`] : []), picture, time);
}

export async function timelineSvg(): Promise<string> {
  const picture = await settledPicture();
  return timelineFigure(
    newFigure([picture.panes.map((pane) => `${pane.label}: ${standingOf(pane)}.`).join(' ')]),
    picture,
  );
}

function newFigure(remarks: string[]): Figure {
  const { overview } = useSession.getState();
  if (!overview) throw new Error('No plan is open.');
  const theme = readTheme();
  const changes = overview.experiment?.changes.map(({ text }) => text) ?? [];
  const experiment = changes.length > 0 ? [`An experiment, not the real plan: ${changes.join('; ')}`] : [];
  return {
    painter: svgPainter(theme),
    measure: measureIn(theme.font),
    title: overview.verdict.sentence.replaceAll('`', ''),
    remarks: [[`${overview.name}.`, ...remarks].join(' '), ...experiment],
  };
}
