import { clamp } from '../graph/geometry';
import { endOf } from '../playback/pace';
import type { PlaybackStore } from '../playback/store';
import { Store } from '../session/store';
import type { Span } from './lanes';

const MOST_MAGNIFICATION = 64;
/** How far into a fresh page the playhead stands. */
const LEAD_IN = 0.1;

/** The stretch of time that the timeline shows. It turns like a page when the playhead leaves it. */
export class ShownSpanStore extends Store<Span> {
  constructor(private readonly playback: PlaybackStore) {
    super({ start: 0, end: 0 });
    playback.subscribe(({ time, moments }, before) => {
      const { start, end } = this.state;
      if (endOf(moments) !== endOf(before.moments)) this.show(Infinity, 0);
      else if (time > end && end < endOf(moments)) this.show(end - start, LEAD_IN);
      else if (time < start) this.show(end - start, 1 - LEAD_IN);
    });
  }

  magnify(factor: number): void {
    this.show((this.state.end - this.state.start) / factor, 0.5);
  }

  private show(length: number, playheadShare: number): void {
    const { time, moments } = this.playback.state;
    const whole = endOf(moments);
    const kept = clamp(length, whole / MOST_MAGNIFICATION, whole);
    const start = clamp(time - kept * playheadShare, 0, whole - kept);
    this.set({ start, end: Math.min(whole, start + kept) });
  }
}
