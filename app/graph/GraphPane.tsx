import { useEffect, useRef, type ReactNode } from 'react';
import type { Side } from '../../src/core/api';
import { usePlayback, useSession, useStage } from '../session/hooks';
import { describeNeeds, describeNode } from './describe';
import { onGraphKey } from './keyboard';
import { stateAt } from './node-state';
import { warmUpCanvas } from './overlay';
import { mountPane } from './pane-view';
import './graph.css';

warmUpCanvas();

export function GraphPane({ side, label, children }: { side: Side; label: string; children?: ReactNode }): ReactNode {
  const session = useSession();
  const isDrawn = useStage((stage) => stage.picture !== null);
  const input = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  useEffect(
    () => mountPane(session, { input: input.current!, ground: ground.current!, overlay: overlay.current! }, side),
    [session, side],
  );

  return (
    <div className="graph">
      {/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions -- an application takes its own keys */}
      <div
        className="graph-surface cover"
        role="application"
        aria-busy={!isDrawn}
        aria-roledescription="graph"
        aria-label={`${label} graph. Arrow keys move between resources.`}
        data-testid={`graph-${side}`}
        tabIndex={0}
        onKeyDown={(event) => onGraphKey(session, event)}
        // Cytoscape takes the focus away as the button goes down.
        onPointerUpCapture={(event) => event.currentTarget.focus({ focusVisible: false })}
      >
        <canvas className="cover" ref={ground} />
        <canvas className="graph-overlay cover" ref={overlay} />
        <div className="graph-input cover" ref={input} />
        <PointedNode side={side} />
      </div>
      {children}
    </div>
  );
}

/** Tells a screen reader where the arrow keys have led. The pane without the focus keeps quiet. */
function PointedNode({ side }: { side: Side }): ReactNode {
  const scene = useStage((stage) => stage.picture?.scene);
  const index = useStage((stage) => stage.picture?.scene.nodes.findIndex(({ key }) => key === stage.pointed) ?? -1);
  const node = scene?.nodes[index];
  const status = usePlayback(({ time, playing }) => (node && !playing ? stateAt(node, side, time).status : ''));
  return (
    <p className="graph-pointed visually-hidden" aria-live="polite" data-testid={`pointed-${side}`}>
      {scene && node && `${describeNode(node)}: ${status}. ${describeNeeds(scene, index, [side])}`}
    </p>
  );
}
