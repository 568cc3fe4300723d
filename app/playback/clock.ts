import { useEffect } from 'react';
import { at } from '../../src/core/api';
import { usePlayback } from '../store/playback';
import { endOf, momentIndexAt, pacing, type Moments } from './pace';

/** A frame that took longer, in a hidden tab for instance, counts as this many seconds. */
const LONGEST_FRAME = 0.25;

/** Moves the playhead while it is playing. */
export function useClock(): void {
  const playing = usePlayback((playback) => playback.playing);
  const moments = usePlayback((playback) => playback.moments);
  useEffect(() => (playing && moments.length > 0 ? runClock(moments) : undefined), [playing, moments]);
}

function runClock(moments: Moments): () => void {
  const paced = pacing(moments);
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  let exact = usePlayback.getState().time;
  let shown = exact;
  let last = performance.now();

  const tick = (now: number): void => {
    const { playing, time, speed, realTime, stopAt } = usePlayback.getState();
    if (!playing) return;
    if (time !== shown) exact = shown = time;
    const watched = Math.min(LONGEST_FRAME, Math.max(0, now - last) / 1000) * speed;
    last = now;
    exact = realTime ? exact + watched : paced(exact, watched);

    const stop = Math.min(stopAt ?? Infinity, endOf(moments));
    if (exact >= stop) return usePlayback.setState({ time: stop, playing: false, stopAt: null });
    // With reduced motion nothing glides: the picture changes only when a step starts or ends.
    shown = reducedMotion.matches ? Math.max(shown, at(moments, momentIndexAt(moments, exact))) : exact;
    usePlayback.setState({ time: shown });
    frame = requestAnimationFrame(tick);
  };
  let frame = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(frame);
}
