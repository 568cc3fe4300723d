import { useRef, type ReactNode } from 'react';
import { progressInWords } from '../../src/core/api';
import { GraphPane } from '../graph/GraphPane';
import { Minimap } from '../graph/Minimap';
import { useAudit, useSession, useStage } from '../session/hooks';
import { Breadcrumb } from '../stage/Breadcrumb';
import { GraphTools } from '../stage/GraphTools';
import { NothingDrawn } from '../stage/Pane';
import { useSurface } from '../stage/surface';
import { Button } from '../ui/Button';
import type { Overview } from '../worker/overview';
import './audit.css';

/** What the graph's bar takes of the stage's height. */
const CHROME_HEIGHT = 34;

/** The whole stack with its hazards marked. A graph without its marks would read as clearance, so it waits for them. */
export function AuditStage({ overview }: { overview: Overview }): ReactNode {
  const isDone = useAudit(({ report }) => report !== null);
  return isDone ? <StackGraph overview={overview} /> : <AuditProgress />;
}

function StackGraph({ overview: { sides } }: { overview: Overview }): ReactNode {
  const element = useRef<HTMLElement>(null);
  const scene = useStage(({ picture }) => picture?.scene);
  useSurface(element, 1, CHROME_HEIGHT);
  return (
    <section ref={element} className="stage audit-stage column" aria-label="The stack">
      <Breadcrumb />
      <GraphPane side={sides[0] ?? 'opentofu'} label="Stack">
        {scene?.nodes.length === 0 && <NothingDrawn scene={scene} />}
        {scene && <Minimap scene={scene} />}
      </GraphPane>
      <div className="stage-bar cluster">
        <GraphTools zooms />
      </div>
    </section>
  );
}

function AuditProgress(): ReactNode {
  const { audit } = useSession();
  const { progress, stopped } = useAudit();
  return (
    <section className="audit-progress" aria-label="Audit progress">
      {progress && (
        <>
          <progress aria-label="Auditing" value={progress.done} max={progress.total} />
          <p className="muted">{progressInWords(progress)}…</p>
        </>
      )}
      {stopped && (
        <output>
          {stopped.reason === null
            ? 'The audit was cancelled, so it says nothing about this stack yet.'
            : `The audit could not be finished. ${stopped.reason}`}
        </output>
      )}
      {(progress ?? stopped) && (
        <Button onClick={() => (stopped ? void audit.run() : audit.cancel())}>{stopped ? 'Resume' : 'Cancel'}</Button>
      )}
    </section>
  );
}
