import { useRef, type CSSProperties, type ReactNode } from 'react';
import { readableZoom } from '../graph/camera';

import { useClock } from '../playback/clock';
import { useStage } from '../session/hooks';
import { Timeline } from '../timeline/Timeline';
import { Boundary } from '../ui/Boundary';
import type { Overview } from '../worker/overview';
import { GraphBar } from './GraphBar';
import { Pane } from './Pane';
import { useSurface } from './surface';
import './stage.css';
/** What the headers, captions, legend and timeline take of the stage's height, at the usual text size. */
const CHROME_HEIGHT = 272;

/** Both graphs, the timeline and the playback controls. It fills its box. */
export function Stage({ overview }: { overview: Overview }): ReactNode {
  const pictureHeight = useStage((state) => state.picture?.scene.height ?? 0);
  const element = useRef<HTMLElement>(null);
  const stacked = useSurface(element, overview.sides.length, CHROME_HEIGHT);
  useClock();
  return (
    <section
      ref={element}
      className={`stage column ${stacked ? 'stage-stacked' : ''}`}
      aria-label="Graphs and timeline"
    >
      <div
        className="panes"
        style={{ '--picture-height': `${Math.ceil(pictureHeight * readableZoom())}px` } as CSSProperties}
      >
        {overview.sides.map((side) => (
          <Pane key={side} side={side} label={overview.labels[side]} last={side === overview.sides.at(-1)} />
        ))}
      </div>
      <GraphBar />
      <Boundary name="The timeline">
        <Timeline />
      </Boundary>
    </section>
  );
}
