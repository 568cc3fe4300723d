import { useLayoutEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { readableZoom } from '../graph/camera';
import type { Size } from '../graph/geometry';
import { readTheme } from '../graph/paint/theme';
import { useClock } from '../playback/clock';
import { useSession, useStage } from '../session/hooks';
import { Timeline } from '../timeline/Timeline';
import { Boundary } from '../ui/Boundary';
import type { Overview } from '../worker/overview';
import { GraphBar } from './GraphBar';
import { Pane } from './Pane';
import './stage.css';

/** Below this width two panes stack. */
const NARROWEST_PAIR = 540;
/** What the headers, captions, legend and timeline take of the stage's height, at the usual text size. */
const CHROME_HEIGHT = 272;
const SHORTEST_FRAME = 300;
/** A new layout costs the reader their bearings, so only a change of width by this factor brings one. */
const REFRAMING_CHANGE = 1.3;

/** Both graphs, the timeline and the playback controls. It fills its box. */
export function Stage({ overview }: { overview: Overview }): ReactNode {
  const { stage } = useSession();
  const error = useStage((state) => state.error);
  const pictureHeight = useStage((state) => state.picture?.scene.height ?? 0);
  const element = useRef<HTMLElement>(null);
  const [stacked, setStacked] = useState(false);
  const paneCount = overview.sides.length;
  useClock();

  useLayoutEffect(() => {
    let framed: Size | null = null;
    const measure = (): void => {
      const { clientWidth, clientHeight } = element.current!;
      const stacks = clientWidth < NARROWEST_PAIR;
      const zoom = readableZoom();
      const width = Math.floor(clientWidth / (stacks ? 1 : paneCount) / zoom) - 1;
      setStacked(stacks);
      if (width <= 0 || (framed && Math.max(width / framed.width, framed.width / width) < REFRAMING_CHANGE)) return;
      framed = {
        width,
        height: Math.max(SHORTEST_FRAME, stacks ? 0 : Math.floor(clientHeight / zoom) - CHROME_HEIGHT),
      };
      stage.setSurface(framed, readTheme().font);
    };
    measure();
    const resizing = new ResizeObserver(measure);
    resizing.observe(element.current!);
    return () => {
      resizing.disconnect();
      stage.reset();
    };
  }, [stage, paneCount]);

  if (error) throw error;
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
