import { at } from '../../src/core/api';

/** At 0 nothing has started, so the first steps are shown as starting this much later. */
export const FIRST_INSTANT = 1e-4;

/** The instants at which a step starts or ends on either engine: ascending, from 0 to the end of the longer run. */
export type Moments = readonly number[];

const SECONDS_PER_MOMENT = 1.5;
const SHORTEST_SHOW = 4;
const LONGEST_SHOW = 30;

export function momentsOf(times: Iterable<number>): number[] {
  return [...new Set([0, ...Array.from(times, (time) => Math.max(time, FIRST_INSTANT))])].sort((a, b) => a - b);
}

export function isWatchable(seconds: number): boolean {
  return seconds >= SHORTEST_SHOW && seconds <= LONGEST_SHOW;
}

export function endOf(moments: Moments): number {
  return moments.at(-1) ?? 0;
}

/** The index of the last moment that is not after `time`. */
export function momentIndexAt(moments: Moments, time: number): number {
  let low = 0;
  let high = moments.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (at(moments, middle) <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function momentAfter(moments: Moments, time: number): number {
  return moments[momentIndexAt(moments, time) + 1] ?? endOf(moments);
}

export function momentBefore(moments: Moments, time: number): number {
  const index = momentIndexAt(moments, time);
  return moments[moments[index] === time ? index - 1 : index] ?? 0;
}

/**
 * Returns where the playhead is after being watched for some seconds. Each stretch between moments lasts in
 * proportion to the root of its length, so that a one-second step is still seen beside a ten-minute one.
 */
export function pacing(moments: Moments): (time: number, watched: number) => number {
  const weights = moments.slice(1).map((moment, index) => Math.sqrt(moment - at(moments, index)));
  const show = Math.min(LONGEST_SHOW, Math.max(SHORTEST_SHOW, weights.length * SECONDS_PER_MOMENT));
  const weightPerSecond = weights.reduce((sum, weight) => sum + weight, 0) / show;

  return (time, watched) => {
    let left = watched * weightPerSecond;
    for (let index = momentIndexAt(moments, time); index < weights.length; index++) {
      const rate = at(weights, index);
      const toGo = (at(moments, index + 1) - time) / rate;
      if (left < toGo) return time + left * rate;
      left -= toGo;
      time = at(moments, index + 1);
    }
    return endOf(moments);
  };
}
