/** The stage as standalone SVG, folded as it is on the screen. */
import { formatSeconds } from '../../src/core/api';
import { svgPainter } from '../graph/paint/svg-painter';
import { readTheme } from '../graph/paint/theme';
import { measureIn } from '../graph/scene/metrics';
import { endOf } from '../playback/pace';
import type { Session } from '../session/session';
import { standingOf } from '../stage/notation';
import type { Picture } from '../stage/queries';
import { BASIS_MEANINGS } from '../ui/Badge';
import type { Figure } from './figure';
import { graphFigure } from './graph-figure';
import { timelineFigure } from './timeline-figure';

export async function graphSvg(session: Session, isDark: boolean): Promise<string> {
  const { time } = session.playback.state;
  const remarksOn = ({ timed, moments, resolution }: Picture): string[] => {
    if (time <= 0) return [];
    if (time >= endOf(moments)) return ['At the end of the apply.'];
    return [
      timed
        ? `${formatSeconds(resolution < 1 ? time : Math.floor(time))} into the apply.`
        : 'Partway through the apply.',
    ];
  };
  return graphFigure(await figureOf(session, isDark, remarksOn), time);
}

export async function timelineSvg(session: Session, isDark: boolean): Promise<string> {
  return timelineFigure(
    await figureOf(session, isDark, ({ panes }) => panes.map((pane) => `${pane.label}: ${standingOf(pane)}.`)),
  );
}

async function figureOf(
  { audit, stage }: Session,
  isDark: boolean,
  remarksOn: (picture: Picture) => string[],
): Promise<Figure> {
  await stage.updating;
  const { overview, picture } = stage.state;
  if (!overview || !picture) throw new Error('Nothing is drawn yet.');
  const theme = readTheme(isDark);
  const audited = audit.state.report?.headline;
  const changes = overview.experiment?.changes.map(({ text }) => text) ?? [];
  const experiment = changes.length > 0 ? [`Experiment, not the real plan. ${changes.join(' ')}`] : [];
  const { sentence, basis, difference } = audited ? { ...audited, difference: audited.totals } : overview.headline;
  return {
    picture,
    painter: svgPainter(theme),
    measure: measureIn(theme.font),
    title: sentence.replaceAll('`', ''),
    remarks: [
      ...(difference ? [difference] : []),
      [`The headline is ${basis}. ${BASIS_MEANINGS[basis]}`, `From ${overview.name}.`, ...remarksOn(picture)].join(' '),
      ...experiment,
    ],
  };
}
