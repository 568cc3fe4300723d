import { useEffect, useRef, type ReactNode } from 'react';
import type { Side } from '../../src/core/api';
import { usePlayback, useSession, useStage } from '../session/hooks';
import { describeNeeds, describeNode } from './describe';
import { onGraphKey } from './keyboard';
import { stateAt } from './node-state';
import { mountPane } from './pane-view';
import './graph.css';

export function GraphPane({ side, label, children }: { side: Side; label: string; children?: ReactNode }): ReactNode {
  const session = useSession();
  const container = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let unmount: (() => void) | undefined;
    // In a task of its own, while the worker lays the picture out.
    const timer = setTimeout(() => {
      if (container.current && overlay.current) unmount = mountPane(session, container.current, overlay.current, side);
    });
    return () => {
      clearTimeout(timer);
      unmount?.();
    };
  }, [session, side]);

  return (
    <div className="graph">
      {/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions -- an application takes its own keys */}
      <div
        className="graph-surface"
        role="application"
        aria-roledescription="graph"
        aria-label={`${label} graph. Arrow keys move between resources.`}
        data-testid={`graph-${side}`}
        tabIndex={0}
        onKeyDown={(event) => onGraphKey(session, event)}
        // Cytoscape takes the focus away as the button goes down.
        onPointerUpCapture={(event) => event.currentTarget.focus({ focusVisible: false })}
      >
        <div className="graph-ground" ref={container} />
        <canvas className="graph-overlay" ref={overlay} />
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
