import { describe, expect, test } from 'vitest';
import { FIRST_INSTANT, momentAfter, momentBefore, momentsOf, pacing } from './pace';

/** How long it takes, watching at 60 frames a second, to get from one time to another. */
function secondsToWatch(moments, from, to) {
  const advance = pacing(moments);
  let frames = 0;
  for (let time = from; time < to; time = advance(time, 1 / 60)) frames++;
  return frames / 60;
}

describe('moments', () => {
  const moments = momentsOf([10, 0, 5, 5, 0]);

  test('the start of the first steps is a moment of its own, after the untouched plan', () => {
    expect(moments).toEqual([0, FIRST_INSTANT, 5, 10]);
  });

  test('stepping visits each in turn and stops at the ends', () => {
    expect([0, FIRST_INSTANT, 3, 5, 10].map((time) => momentAfter(moments, time))).toEqual([
      FIRST_INSTANT,
      5,
      5,
      10,
      10,
    ]);
    expect([0, FIRST_INSTANT, 3, 5, 10].map((time) => momentBefore(moments, time))).toEqual([
      0,
      0,
      FIRST_INSTANT,
      FIRST_INSTANT,
      5,
    ]);
  });
});

describe('pacing', () => {
  test('a run of hours plays in half a minute', () => {
    const moments = momentsOf(Array.from({ length: 3000 }, (_, index) => index * 7));
    expect(secondsToWatch(moments, 0, moments.at(-1))).toBeCloseTo(30, 0);
  });

  test('a one-second step beside a ten-minute one can still be seen', () => {
    const moments = momentsOf([0, 600, 601, 602, 603]);
    expect(secondsToWatch(moments, 600, 601)).toBeGreaterThan(0.25);
  });

  test('it never passes the end', () => {
    expect(pacing(momentsOf([0, 2]))(1, 1000)).toBe(2);
  });
});
