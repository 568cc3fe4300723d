/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/no-noninteractive-tabindex -- a separator that moves is a widget */
import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode, type RefObject } from 'react';
import { clamp } from '../graph/geometry';

interface ResizerProps {
  height: number;
  /** They may have less than `height`, where the graphs need the room. */
  rows: RefObject<HTMLElement | null>;
  /** It lies along the foot of the rows, and not their top. */
  below: boolean;
  /** Null goes back to the usual height. */
  onResize(height: number | null): void;
}

const SMALLEST = 30;
const LARGEST_SHARE = 0.5;
const KEY_STEPS = new Map([
  ['ArrowUp', 30],
  ['ArrowDown', -30],
]);

export function Resizer({ height, rows, below, onResize }: ResizerProps): ReactNode {
  const largest = Math.round(innerHeight * LARGEST_SHARE);
  const present = (): number => rows.current?.clientHeight ?? height;
  const resize = (to: number): void => onResize(clamp(to, SMALLEST, largest));
  const upwards = below ? -1 : 1;
  const farEdge = useRef(0);
  const grab = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    farEdge.current = event.clientY + upwards * present();
  };
  const drag = (event: PointerEvent): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(upwards * (farEdge.current - event.clientY));
  };
  const nudge = (event: KeyboardEvent): void => {
    const step = KEY_STEPS.get(event.key);
    if (!step) return;
    event.preventDefault();
    resize(present() + upwards * step);
  };
  return (
    <div
      className="timeline-resizer"
      data-below={below || undefined}
      role="separator"
      aria-label="Height of the timeline"
      aria-valuenow={height}
      aria-valuemin={SMALLEST}
      aria-valuemax={largest}
      tabIndex={0}
      onPointerDown={grab}
      onPointerMove={drag}
      onDoubleClick={() => onResize(null)}
      onKeyDown={nudge}
    />
  );
}
