import type { CSSProperties, ReactNode } from 'react';
import { useSession, useShownSpan } from '../session/hooks';
import type { OrderAround } from '../stage/queries';
import { placeOf, widestGap } from './axis';
import type { Bar, Lane, Span } from './lanes';
import { barText, describeBar, describePeriod, isWarned, laneName, laneNote } from './words';

/** As a share of the axis. Each clipped text costs the browser a little on every frame. */
const NARROWEST_LETTERED = 0.014;

/** In pixels. One that ends the run is moved left to have as much. */
const THINNEST_BAR = 4;

interface LaneProps {
  lane: Lane;
  engine: string;
  /** The selected step, if it is this engine's. */
  around: OrderAround | null;
  /** The critical path, while it is shown. */
  critical: Set<number> | undefined;
}

export function LaneView({ lane, engine, around, critical }: LaneProps): ReactNode {
  const { stage } = useSession();
  const shown = useShownSpan();
  const gap = widestGap(lane.bars, shown);
  const note = laneNote(lane);
  const told = lane.periods.map((period) => describePeriod(period, lane));
  const placed = (span: Span): CSSProperties => {
    const { left, width } = placeOf(span, shown);
    return { left: `${100 * left}%`, width: `${100 * width}%` };
  };
  const isCritical = ({ steps }: Bar): boolean => steps.some((step) => critical?.has(step));
  const faded = (bar: Bar): boolean =>
    critical ? !isCritical(bar) : around !== null && !bar.steps.some((step) => around.ordered.has(step));

  return (
    <div className="lane muted">
      <span className="lane-name">{laneName(engine)}</span>
      <div className="lane-track">
        {lane.periods.map((period, index) => (
          <span key={index} className={`span span-${period.kind}`} style={placed(period)} title={told[index]} />
        ))}
        {lane.bars.map((bar) => (
          <button
            key={bar.step}
            type="button"
            className={`bar op-${bar.op}`}
            style={{
              ...placed(bar),
              left: `min(${placed(bar).left}, 100% - ${THINNEST_BAR}px)`,
              minWidth: THINNEST_BAR,
            }}
            title={describeBar(bar, engine, isCritical(bar))}
            aria-label={describeBar(bar, engine, isCritical(bar))}
            aria-current={(around && bar.steps.includes(around.step)) || undefined}
            data-timing={bar.unfinished ? 'unknown' : bar.timing}
            data-unfinished={bar.unfinished}
            data-certainty={bar.certainty}
            data-failed={bar.failed || undefined}
            data-faded={faded(bar) || undefined}
            data-critical={isCritical(bar) || undefined}
            data-contradicts={bar.contradiction ? true : undefined}
            onClick={() => stage.pickStep(lane.side, bar.step, bar.instance, bar.start)}
          >
            {placeOf(bar, shown).width >= NARROWEST_LETTERED && <span>{barText(bar)}</span>}
          </button>
        ))}
        {told.length > 0 && <span className="visually-hidden">{told.join('; ')}</span>}
        {note && (
          <span
            className="lane-note"
            style={placed(gap)}
            data-late={placeOf(gap, shown).left > 0.5 || undefined}
            data-warning={isWarned(lane) || undefined}
            title={lane.contradiction ?? note}
          >
            {note.split(/(?= · )/).map((part) => (
              <span key={part}>{part}</span>
            ))}
          </span>
        )}
      </div>
    </div>
  );
}
