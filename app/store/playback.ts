import { create } from 'zustand';
import type { Side } from '../../src/core/api';
import { endOf, FIRST_INSTANT, momentAfter, momentBefore, type Moments } from '../playback/pace';
import { query } from './query';
import { useSession } from './session';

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

export const usePlayback = create<Playback>(() => ({ ...AT_THE_START, speed: 1 }));

useSession.subscribe((session, before) => {
  if (session.opening !== before.opening) usePlayback.setState(AT_THE_START);
});

export function seek(time: number): void {
  usePlayback.setState({ time: Math.max(0, time), playing: false, stopAt: null });
}

/** Moves the playhead to the start of a step, or its end. Nothing moves for a step that never runs. */
export async function seekToStep(side: Side, step: string, edge: 'start' | 'end' = 'start'): Promise<void> {
  const time = (await query('stepSpan', { side, step }))?.[edge];
  if (time != null) seek(Math.max(time, FIRST_INSTANT));
}

/** Plays forwards and pauses at `time`. An earlier time is jumped to. */
export function playTo(time: number): void {
  if (time <= usePlayback.getState().time) seek(time);
  else usePlayback.setState({ playing: true, stopAt: time });
}

export function togglePlaying(): void {
  usePlayback.setState(({ playing, time, moments }) => ({
    playing: !playing,
    stopAt: null,
    time: !playing && time >= endOf(moments) ? 0 : time,
  }));
}

export function stepForwards(): void {
  const { moments, time } = usePlayback.getState();
  seek(momentAfter(moments, time));
}

export function stepBack(): void {
  const { moments, time } = usePlayback.getState();
  seek(momentBefore(moments, time));
}

export function seekToEnd(): void {
  seek(endOf(usePlayback.getState().moments));
}

export function changeSpeed(notches: number): void {
  usePlayback.setState(({ speed }) => ({ speed: SPEEDS[SPEEDS.indexOf(speed) + notches] ?? speed }));
}

/** A playhead that rests at the end stays at the end when the runs grow or shrink. */
export function setMoments(moments: Moments): void {
  usePlayback.setState(({ time, moments: former }) => {
    const wasAtEnd = time > 0 && time === endOf(former);
    return { moments, time: wasAtEnd ? endOf(moments) : Math.min(time, endOf(moments)) };
  });
}
