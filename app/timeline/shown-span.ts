import { create } from 'zustand';
import { clamp } from '../graph/geometry';
import { endOf } from '../playback/pace';
import { usePlayback } from '../store/playback';
import type { Span } from './lanes';

/** The stretch of time that the timeline shows. It turns like a page when the playhead leaves it. */
export const useShownSpan = create<Span>(() => ({ start: 0, end: 0 }));

const MOST_MAGNIFICATION = 64;
/** How far into a fresh page the playhead stands. */
const LEAD_IN = 0.1;

function show(length: number, playheadShare: number): void {
  const { time, moments } = usePlayback.getState();
  const whole = endOf(moments);
  const kept = clamp(length, whole / MOST_MAGNIFICATION, whole);
  const start = clamp(time - kept * playheadShare, 0, whole - kept);
  useShownSpan.setState({ start, end: Math.min(whole, start + kept) });
}

export function magnifyTime(factor: number): void {
  const { start, end } = useShownSpan.getState();
  show((end - start) / factor, 0.5);
}

usePlayback.subscribe(({ time, moments }, before) => {
  const { start, end } = useShownSpan.getState();
  if (endOf(moments) !== endOf(before.moments)) show(Infinity, 0);
  else if (time > end && end < endOf(moments)) show(end - start, LEAD_IN);
  else if (time < start) show(end - start, 1 - LEAD_IN);
});
