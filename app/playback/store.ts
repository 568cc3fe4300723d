import type { Moment } from '../../src/core/api';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { endOf, FIRST_INSTANT, momentAfter, momentBefore, type Moments } from './pace';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** `time` changes on every frame: subscribe to it outside React, or select something coarser. */
export interface Playback {
  /** Seconds into the apply. At 0 nothing has started. */
  time: number;
  playing: boolean;
  speed: number;
  /** A second of the apply takes a second, rather than the whole being paced for watching. */
  realTime: boolean;
  /** Where playing pauses, short of the end. */
  stopAt: number | null;
  /** Empty until the worker has told them. */
  moments: Moments;
}

const AT_THE_START = { time: 0, playing: false, realTime: false, stopAt: null, moments: [] };

export class PlaybackStore extends Store<Playback> {
  constructor(private readonly session: Session) {
    super({ ...AT_THE_START, speed: 1 });
    session.events.on('unloading', () => this.set(AT_THE_START));
  }

  seek(time: number): void {
    this.set({ time: Math.max(0, time), playing: false, stopAt: null });
  }

  /** Moves to when something happens, so that it is seen to happen even at 0. */
  seekToEvent(time: number): void {
    this.seek(Math.max(time, FIRST_INSTANT));
  }

  /** Nothing moves for a step that never runs. */
  async seekTo(moment: Moment): Promise<void> {
    if ('seconds' in moment) return this.seek(moment.seconds);
    const [placed] = await this.session.query('placeMoments', [moment]);
    if (placed?.seconds != null) this.seekToEvent(placed.seconds);
  }

  /** Plays forwards and pauses at `time`. An earlier time is jumped to. */
  playTo(time: number): void {
    if (time <= this.state.time) this.seek(time);
    else this.set({ playing: true, stopAt: time });
  }

  toggle(): void {
    const { playing, time, moments } = this.state;
    this.set({ playing: !playing, stopAt: null, time: !playing && time >= endOf(moments) ? 0 : time });
  }

  step(direction: 'back' | 'forwards'): void {
    this.seek((direction === 'back' ? momentBefore : momentAfter)(this.state.moments, this.state.time));
  }

  changeSpeed(notches: number): void {
    const { speed } = this.state;
    this.set({ speed: SPEEDS[SPEEDS.indexOf(speed) + notches] ?? speed });
  }

  /** A playhead that rests at the end stays at the end when the runs grow or shrink. */
  setMoments(moments: Moments): void {
    const { time, moments: former } = this.state;
    const wasAtEnd = time > 0 && time === endOf(former);
    this.set({ moments, time: wasAtEnd ? endOf(moments) : Math.min(time, endOf(moments)) });
  }
}
