import { useDeferredValue, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { usePanels, useSession, useStage, useView } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { Resizer } from './Resizer';
import { rowHeightOf, RowList } from './RowList';
import { FEW_ROWS } from './rows';
import { Scrubber } from './Scrubber';
import './timeline.css';
import './scrubber.css';
import './lanes.css';

/** Until the reader resizes them, the rows get what the graphs leave, up to this share of the window. */
const USUAL_SHARE = 0.4;
/** A window below this height keeps fewer rows in sight. */
const TALL_WINDOW = 800;
const FEWEST_ROWS = 4;

interface TimelineProps {
  /** It stands above the graphs. */
  leads: boolean;
  /** Each name stands over its lanes. */
  narrow: boolean;
}

/** The time axis, which is also the scrubber, and unless the graphs have the stage to themselves, the rows. */
export function Timeline({ leads, narrow }: TimelineProps): ReactNode {
  const picture = useStage((stage) => stage.picture);
  const arrangement = usePanels((panels) => panels.arrangement);
  // The rows are slow to render, and the graphs need not wait for them.
  const listed = useDeferredValue(picture);
  const body = useRef<HTMLDivElement>(null);
  const [chosenHeight, setChosenHeight] = useState<number | null>(null);

  const needed = (picture?.rows ?? []).reduce((sum, row) => sum + rowHeightOf(row.kind, narrow), 0);
  const least = (innerHeight < TALL_WINDOW ? FEWEST_ROWS : FEW_ROWS) * rowHeightOf('node', narrow);
  const height = chosenHeight ?? Math.min(needed, Math.max(least, Math.round(innerHeight * USUAL_SHARE)));
  const heights = {
    '--rows-height': `${height}px`,
    '--least-rows-height': `${chosenHeight ?? Math.min(height, least)}px`,
  };

  return (
    <section className="timeline column" aria-label="Timeline" style={heights as CSSProperties}>
      {arrangement === 'both' && <Resizer height={height} rows={body} below={leads} onResize={setChosenHeight} />}
      <div className="timeline-axis">
        <TimelineTools />
        <Scrubber />
      </div>
      {arrangement !== 'graphs' && (
        <div className="timeline-body" ref={body}>
          {listed && <RowList key={String(narrow)} picture={listed} narrow={narrow} />}
        </div>
      )}
    </section>
  );
}

function TimelineTools(): ReactNode {
  const { shownSpan, view } = useSession();
  const showCriticalPath = useView((view) => view.showCriticalPath);
  return (
    <div className="timeline-tools strip">
      <Button
        variant="quiet"
        aria-pressed={showCriticalPath}
        onClick={() => view.set({ showCriticalPath: !showCriticalPath })}
      >
        Critical path
      </Button>
      <IconButton icon="zoomOut" label="Show more time" onClick={() => shownSpan.magnify(1 / 2)} />
      <IconButton icon="zoomIn" label="Magnify the time around the playhead" onClick={() => shownSpan.magnify(2)} />
    </div>
  );
}
