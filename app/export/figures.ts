/** The stage as standalone SVG, folded as it is on the screen. */
import { formatSeconds } from '../../src/core/api';
import { svgPainter } from '../graph/paint/svg-painter';
import { readTheme } from '../graph/paint/theme';
import { measureIn } from '../graph/scene/metrics';
import type { Session } from '../session/session';
import { standingOf } from '../stage/notation';
import type { Picture } from '../stage/queries';
import type { Figure } from './figure';
import { graphFigure } from './graph-figure';
import { timelineFigure } from './timeline-figure';

export async function graphSvg(session: Session): Promise<string> {
  const { time } = session.playback.state;
  const remarks = time > 0 ? [`As it stands ${formatSeconds(time)} into the apply.`] : [];
  return graphFigure(await figureOf(session, () => remarks), time);
}

export async function timelineSvg(session: Session): Promise<string> {
  return timelineFigure(
    await figureOf(session, ({ panes }) => panes.map((pane) => `${pane.label}: ${standingOf(pane)}.`)),
  );
}

async function figureOf({ stage }: Session, remarksOn: (picture: Picture) => string[]): Promise<Figure> {
  await stage.updating;
  const { overview, picture } = stage.state;
  if (!overview || !picture) throw new Error('Nothing is drawn yet.');
  const theme = readTheme();
  const changes = overview.experiment?.changes.map(({ text }) => text) ?? [];
  const experiment = changes.length > 0 ? [`An experiment, not the real plan: ${changes.join('; ')}`] : [];
  return {
    picture,
    painter: svgPainter(theme),
    measure: measureIn(theme.font),
    title: overview.verdict.sentence.replaceAll('`', ''),
    remarks: [[`${overview.name}.`, ...remarksOn(picture)].join(' '), ...experiment],
  };
}
