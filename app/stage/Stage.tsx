import { useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { capitalise } from '../../src/core/api';
import { readableZoom } from '../graph/camera';
import { useClock } from '../playback/clock';
import { Parallelism } from '../playback/Parallelism';
import { Transport } from '../playback/Transport';
import { usePanels, useSession, useStage } from '../session/hooks';
import { ARRANGEMENTS } from '../session/panels';
import { Timeline } from '../timeline/Timeline';
import { Boundary } from '../ui/Boundary';
import { Choice } from '../ui/fields';
import type { Overview } from '../worker/overview';
import { Breadcrumb } from './Breadcrumb';
import { GraphTools } from './GraphTools';
import { Pane } from './Pane';
import { useSurface } from './surface';
import './stage.css';

/** What the headers, captions, axis and bar take of the stage's height at the usual text size, and what the rows do. */
const CHROME_HEIGHT = 127;
const ROWS_HEIGHT = 168;

const CHOICES = ARRANGEMENTS.map((value) => ({ value, label: capitalise(value) }));

/** The graphs, the timeline and the playback controls. It fills its box. */
export function Stage({ overview }: { overview: Overview }): ReactNode {
  const { panels } = useSession();
  const arrangement = usePanels((state) => state.arrangement);
  const pictureHeight = useStage((state) => state.picture?.scene.height ?? 0);
  const element = useRef<HTMLElement>(null);
  const stacked = useSurface(
    element,
    overview.sides.length,
    CHROME_HEIGHT + (arrangement === 'graphs' ? 0 : ROWS_HEIGHT),
  );
  // Settled once, so that a flipped guess does not rearrange the page.
  const [differsOnlyInOrder] = useState(overview.differsOnlyInOrder);
  useClock();

  const leads = arrangement === 'timeline' || (arrangement === 'both' && differsOnlyInOrder);
  const timeline = (
    <Boundary key="timeline" name="The timeline">
      <Timeline leads={leads} narrow={stacked} />
    </Boundary>
  );
  const panes = (
    <div
      key="panes"
      className="panes"
      style={{ '--picture-height': `${Math.ceil(pictureHeight * readableZoom())}px` } as CSSProperties}
    >
      {overview.sides.map((side) => (
        <Pane key={side} side={side} overview={overview} drawn={arrangement !== 'timeline'} />
      ))}
    </div>
  );
  return (
    <section
      ref={element}
      className={`stage column ${stacked ? 'stage-stacked' : ''}`}
      data-arrangement={arrangement}
      aria-label="Graphs and timeline"
    >
      <Breadcrumb />
      {leads ? [timeline, panes] : [panes, timeline]}
      <div className="stage-bar cluster">
        <Transport />
        {overview.plan && <Parallelism />}
        <GraphTools zooms={arrangement !== 'timeline'} />
        <Choice
          label="Arrangement"
          options={CHOICES}
          value={arrangement}
          onChange={(value) => panels.set({ arrangement: value })}
        />
      </div>
    </section>
  );
}
