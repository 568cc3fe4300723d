import { useEffect, useRef, type ReactNode } from 'react';
import { endOf } from '../playback/pace';
import { usePlayback, type Playback } from '../store/playback';

/** Moved by a transform, outside React, so that a frame costs no render and no layout. */
export function Playhead(): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const move = ({ time, moments }: Playback): void => {
      element.current?.style.setProperty('transform', `translateX(${100 * Math.min(1, time / endOf(moments) || 0)}%)`);
    };
    move(usePlayback.getState());
    return usePlayback.subscribe(move);
  }, []);
  return (
    <div className="playhead-rail" aria-hidden="true">
      <div className="playhead" ref={element} />
    </div>
  );
}
