import { useEffect, useRef, type ReactNode } from 'react';

import { usePlayback, type Playback } from '../store/playback';
import { shareOf } from './axis';
import { useShownSpan } from './shown-span';

/** Moved by a transform, outside React, so that a frame costs no render and no layout. */
export function Playhead(): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const shown = useShownSpan();
  useEffect(() => {
    const move = ({ time }: Playback): void => {
      element.current?.style.setProperty('transform', `translateX(${100 * Math.min(1, shareOf(time, shown))}%)`);
    };
    move(usePlayback.getState());
    return usePlayback.subscribe(move);
  }, [shown]);
  return (
    <div className="playhead-rail" aria-hidden="true">
      <div className="playhead" ref={element} />
    </div>
  );
}
