import { useMemo, type PointerEvent, type ReactNode } from 'react';
import { useCamera, useSession } from '../session/hooks';
import { windowOf } from './camera';
import { encloses } from './geometry';
import type { Scene } from './scene/scene';

const LONGEST_SIDE = 80;

/** Shown while some node is out of sight. The keyboard has its own ways to pan, so this is for the pointer only. */
export function Minimap({ scene }: { scene: Scene }): ReactNode {
  const { camera } = useSession();
  const window = windowOf(useCamera());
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
      onPointerDown={follow}
      onPointerMove={follow}
    >
      {shapes}
      <rect className="minimap-window" {...window} />
    </svg>
  );
}
