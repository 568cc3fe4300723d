import { useMemo, useState, type PointerEvent, type ReactNode } from 'react';
import { at } from '../../src/core/api';
import { useCamera, useSession, useStage } from '../session/hooks';
import { windowOf } from './camera';
import { encloses, overlaps, type Rect, type Size } from './geometry';
import { nodesHolding } from './lighting';
import type { Scene } from './scene/scene';

const LONGEST_SIDE = 72;
/** Its margin and border, and the ring of a selected node. */
const CLEARANCE = 14;
const CORNERS = [
  { right: 0, bottom: 0 },
  { right: 0, top: 0 },
  { left: 0, bottom: 0 },
  { left: 0, top: 0 },
];

/** The first corner of the window in which something of this size covers none of these. */
function freeCorner(window: Rect, { width, height }: Size, kept: Rect[]): (typeof CORNERS)[0] | undefined {
  return CORNERS.find(({ left, top }) => {
    const x = window.x + (left ?? window.width - width);
    const y = window.y + (top ?? window.height - height);
    return !kept.some((rect) => overlaps(rect, { x, y, width, height }));
  });
}

/** Shown while some node is out of sight. The keyboard has its own ways to pan, so this is for the pointer only. */
export function Minimap({ scene }: { scene: Scene }): ReactNode {
  const { camera } = useSession();
  const view = useCamera();
  const window = windowOf(view);
  const subjects = useStage(({ highlights }) => highlights?.opentofu?.subjects);
  // It must not move from under the pointer that drags it.
  const [held, setHeld] = useState<(typeof CORNERS)[0]>();
  const shapes = useMemo(
    () =>
      [
        ...scene.boxes.map((box) => ({ ...box, look: 'box' })),
        ...scene.nodes.map((node) => ({ ...node, look: node.mark ? 'marked' : 'node' })),
      ].map(({ key, x, y, width, height, look }) => (
        <rect key={key} className={`minimap-${look}`} {...{ x, y, width, height }} />
      )),
    [scene],
  );
  if (window.width === 0 || scene.nodes.every((node) => encloses(window, node))) return null;

  const scale = LONGEST_SIDE / Math.max(scene.width, scene.height);
  const covered = (length: number): number => (length * scale + CLEARANCE) / view.zoom;
  const selected = (subjects ? nodesHolding(scene, subjects) : [scene.lead]).map((node) => at(scene.nodes, node));
  const corner = held ?? freeCorner(window, { width: covered(scene.width), height: covered(scene.height) }, selected);
  if (!corner) return null;
  const follow = (event: PointerEvent): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top } = event.currentTarget.getBoundingClientRect();
    camera.centreOn(scene, { x: (event.clientX - left) / scale, y: (event.clientY - top) / scale });
  };
  return (
    <svg
      className="minimap"
      data-testid="minimap"
      aria-hidden="true"
      width={scene.width * scale}
      height={scene.height * scale}
      viewBox={`0 0 ${scene.width} ${scene.height}`}
      style={corner}
      onPointerEnter={() => setHeld(corner)}
      onPointerLeave={() => setHeld(undefined)}
      onPointerDown={follow}
      onPointerMove={follow}
    >
      {shapes}
      <rect className="minimap-window" {...window} />
    </svg>
  );
}
