import { useState, type CSSProperties, type ReactNode } from 'react';
import { clamp } from '../graph/geometry';
import { Transport } from '../playback/Transport';
import { useStage } from '../stage/store';
import { ToolButton } from '../stage/ToolButton';
import { useView } from '../store/view';
import { Button } from '../ui/Button';
import { Resizer } from './Resizer';
import { RowList, rowHeightOf } from './RowList';
import { Scrubber } from './Scrubber';
import { TimelineKey } from './TimelineKey';
import './timeline.css';

/** Until the reader resizes it, the rows take no more than this share of the window. */
const USUAL_SHARE = 0.17;
const LARGEST_SHARE = 0.6;
const SMALLEST_HEIGHT = 30;

/** The playback bar, whose scrubber is the time axis of the rows beneath it. */
export function Timeline(): ReactNode {
  const picture = useStage((stage) => stage.picture);
  const showCriticalPath = useView((view) => view.showCriticalPath);
  const [open, setOpen] = useState(true);
  const [chosenHeight, setChosenHeight] = useState<number | null>(null);

  const rows = picture?.rows ?? [];
  const needed = rows.reduce((sum, row) => sum + rowHeightOf(row), 0);
  const largest = Math.round(innerHeight * LARGEST_SHARE);
  const height = clamp(
    chosenHeight ?? Math.min(needed, Math.round(innerHeight * USUAL_SHARE)),
    SMALLEST_HEIGHT,
    largest,
  );
  const estimated = rows.some(({ lanes }) => lanes.some(({ bars }) => bars.some((bar) => bar.estimated)));

  return (
    <section className="timeline" aria-label="Timeline" style={{ '--rows-height': `${height}px` } as CSSProperties}>
      {open && <Resizer height={height} smallest={SMALLEST_HEIGHT} largest={largest} onResize={setChosenHeight} />}
      <div className="timeline-bar">
        <Transport estimated={estimated} />
        <Scrubber />
      </div>
      {open && picture && <RowList picture={picture} />}
      <div className="timeline-foot">
        {open && picture && <TimelineKey rows={rows} />}
        <div className="graph-tools">
          <Button
            variant="quiet"
            aria-pressed={showCriticalPath}
            onClick={() => useView.setState({ showCriticalPath: !showCriticalPath })}
          >
            Critical path
          </Button>
          <ToolButton
            label={open ? 'Hide the timeline' : 'Show the timeline'}
            sign={open ? 'M4 6l4 4 4-4' : 'M4 10l4-4 4 4'}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        </div>
      </div>
    </section>
  );
}
