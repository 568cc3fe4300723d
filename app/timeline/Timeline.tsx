import { useDeferredValue, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { Transport } from '../playback/Transport';
import { useSession, useStage, useView } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import type { TimelineRow } from './lanes';
import { Resizer } from './Resizer';
import { rowHeightOf, RowList } from './RowList';
import { Scrubber } from './Scrubber';
import { KEY_MEANINGS, keyEntries, type KeyEntry } from './words';
import './timeline.css';
import './scrubber.css';
import './lanes.css';

/** Until the reader resizes them, the rows get what the graphs leave, between this height and a share of the window. */
const LEAST_USUAL_HEIGHT = 88;
const USUAL_SHARE = 0.28;

/** The playback bar, whose scrubber is the time axis of the rows beneath it. */
export function Timeline(): ReactNode {
  const { shownSpan, view } = useSession();
  const picture = useStage((stage) => stage.picture);
  // The rows are slow to render, and the graphs need not wait for them.
  const listed = useDeferredValue(picture);
  const showCriticalPath = useView((view) => view.showCriticalPath);
  const body = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(true);
  const [chosenHeight, setChosenHeight] = useState<number | null>(null);

  const rows = picture?.rows ?? [];
  const needed = rows.reduce((sum, row) => sum + rowHeightOf(row), 0);
  const height = chosenHeight ?? Math.min(needed + 1, Math.round(innerHeight * USUAL_SHARE));
  const heights = {
    '--rows-height': `${height}px`,
    '--least-rows-height': `${chosenHeight ?? Math.min(height, LEAST_USUAL_HEIGHT)}px`,
  };
  const estimated = rows.some(({ lanes }) => lanes.some(({ bars }) => bars.some((bar) => bar.timing !== 'measured')));

  return (
    <section className="timeline column" aria-label="Timeline" style={heights as CSSProperties}>
      {open && <Resizer height={height} rows={body} onResize={setChosenHeight} />}
      <div className="timeline-bar">
        <Transport estimated={estimated} />
        <Scrubber />
      </div>
      {open && (
        <div className="timeline-body" ref={body}>
          {listed && <RowList picture={listed} />}
        </div>
      )}
      <div className="timeline-foot strip">
        {open && picture && <TimelineKey rows={rows} />}
        <div className="graph-tools strip">
          {open && (
            <>
              <IconButton icon="zoomOut" label="Show more time" onClick={() => shownSpan.magnify(1 / 2)} />
              <IconButton
                icon="zoomIn"
                label="Magnify the time around the playhead"
                onClick={() => shownSpan.magnify(2)}
              />
            </>
          )}
          <Button
            variant="quiet"
            aria-pressed={showCriticalPath}
            onClick={() => view.set({ showCriticalPath: !showCriticalPath })}
          >
            Critical path
          </Button>
          <IconButton
            label={open ? 'Hide the timeline' : 'Show the timeline'}
            icon={open ? 'down' : 'up'}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        </div>
      </div>
    </section>
  );
}

const SWATCHES: Record<KeyEntry, ReactNode> = {
  unknown: <span className="bar op-forget" data-estimated data-untimed />,
  estimated: <span className="bar op-forget" data-estimated />,
  measured: <span className="bar op-forget" />,
  absent: <span className="span span-absent" />,
  both: <span className="span span-both" />,
  chance: <span className="bar op-forget" data-estimated data-certainty="chance" />,
  inferred: <span className="bar op-forget" data-estimated data-certainty="inferred" />,
  contradicts: <span className="bar op-forget" data-contradicts />,
};

function TimelineKey({ rows }: { rows: TimelineRow[] }): ReactNode {
  const fades = useView(({ selection, showCriticalPath }) => selection?.kind === 'step' && !showCriticalPath);
  return (
    <ul className="legend muted cluster" aria-label="Key to the timeline">
      {keyEntries(rows.flatMap((row) => row.lanes)).map((entry) => (
        <li key={entry}>
          <span className="timeline-swatch">{SWATCHES[entry]}</span>
          {KEY_MEANINGS[entry]}
        </li>
      ))}
      {fades && <li>Faded steps may run before or after the selected one.</li>}
    </ul>
  );
}
