import { useEffect } from 'react';
import { at } from '../../src/core/api';
import { usePlayback, useSession } from '../session/hooks';
import { endOf, momentIndexAt, pacing, type Moments } from './pace';
import type { PlaybackStore } from './store';

/** A frame that took longer, in a hidden tab for instance, counts as this many seconds. */
const LONGEST_FRAME = 0.25;

/** Moves the playhead while it is playing. */
export function useClock(): void {
  const { playback } = useSession();
  const playing = usePlayback((state) => state.playing);
  const moments = usePlayback((state) => state.moments);
  useEffect(
    () => (playing && moments.length > 0 ? runClock(playback, moments) : undefined),
    [playback, playing, moments],
  );
}

function runClock(playback: PlaybackStore, moments: Moments): () => void {
  const paced = pacing(moments);
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  let exact = playback.state.time;
  let shown = exact;
  let last = performance.now();

  const tick = (now: number): void => {
    const { playing, time, speed, realTime, stopAt } = playback.state;
    if (!playing) return;
    if (time !== shown) exact = shown = time;
    const watched = Math.min(LONGEST_FRAME, Math.max(0, now - last) / 1000) * speed;
    last = now;
    exact = realTime ? exact + watched : paced(exact, watched);

    const stop = Math.min(stopAt ?? Infinity, endOf(moments));
    if (exact >= stop) return playback.set({ time: stop, playing: false, stopAt: null });
    // With reduced motion nothing glides: the picture changes only when a step starts or ends.
    shown = reducedMotion.matches ? Math.max(shown, at(moments, momentIndexAt(moments, exact))) : exact;
    playback.set({ time: shown });
    frame = requestAnimationFrame(tick);
  };
  let frame = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(frame);
}
