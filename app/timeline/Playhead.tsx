import { useEffect, useRef, type ReactNode } from 'react';
import type { Playback } from '../playback/store';
import { useSession, useShownSpan } from '../session/hooks';
import { shareOf } from './axis';

/** Moved by a transform, outside React, so that a frame costs no render and no layout. */
export function Playhead(): ReactNode {
  const { playback } = useSession();
  const element = useRef<HTMLDivElement>(null);
  const shown = useShownSpan();
  useEffect(() => {
    const move = ({ time }: Playback): void => {
      element.current?.style.setProperty('transform', `translateX(${100 * Math.min(1, shareOf(time, shown))}%)`);
    };
    move(playback.state);
    return playback.subscribe(move);
  }, [playback, shown]);
  return (
    <div className="playhead-rail cover" aria-hidden="true">
      <div className="playhead" ref={element} />
    </div>
  );
}
