import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';

interface ResizerProps {
  height: number;
  smallest: number;
  largest: number;
  /** Null goes back to the usual height. */
  onResize(height: number | null): void;
}

const KEY_STEPS = new Map([
  ['ArrowUp', 30],
  ['ArrowDown', -30],
]);

export function Resizer({ height, smallest, largest, onResize }: ResizerProps): ReactNode {
  const bottom = useRef(0);
  const grab = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    bottom.current = event.clientY + height;
  };
  const drag = (event: PointerEvent): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onResize(bottom.current - event.clientY);
  };
  const nudge = (event: KeyboardEvent): void => {
    const step = KEY_STEPS.get(event.key);
    if (!step) return;
    event.preventDefault();
    onResize(height + step);
  };
  return (
    <div
      className="timeline-resizer"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a separator that moves is a widget, which <hr> is not
      role="separator"
      aria-label="Height of the timeline"
      aria-valuenow={height}
      aria-valuemin={smallest}
      aria-valuemax={largest}
      tabIndex={0}
      onPointerDown={grab}
      onPointerMove={drag}
      onDoubleClick={() => onResize(null)}
      onKeyDown={nudge}
    />
  );
}
