import { clamp } from '../graph/geometry';
import type { Span } from './lanes';

const TICK_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
/** Runs shorter than this are told in tenths of a second. */
const BRIEF_RUN = 20;
const OUT_OF_SIGHT = 0.1;
/** A gap of less than this share of the stretch counts as none. */
const NARROWEST_GAP = 0.08;

const showsTenths = (end: number, resolution: number): boolean => end < BRIEF_RUN && resolution < 1;

/** "2.5 s" in a brief run that is timed so finely, else "1:05". */
export function clockText(time: number, end: number, resolution: number): string {
  if (showsTenths(end, resolution)) return `${time.toFixed(1)} s`;
  const whole = resolution < 1 ? Math.round(time) : Math.floor(time);
  const two = (part: number): string => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  return end < 3600 ? `${minutes}:${two(whole)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(whole)}`;
}

/** Round times within the stretch, at most `most` of them, clear of its very end. */
export function ticksOf({ start, end }: Span, most: number, resolution: number): number[] {
  const length = end - start;
  const step =
    TICK_STEPS.find((candidate) => length / candidate <= most && (showsTenths(end, resolution) || candidate >= 1)) ??
    Math.ceil(length / most / 3600) * 3600;
  const first = Math.ceil(start / step);
  return Array.from({ length: Math.max(0, Math.ceil(end / step - 0.4) - first) }, (_, index) => (first + index) * step);
}

/** How far along the stretch a time lies: outside it, below 0 or above 1. */
export function shareOf(time: number, { start, end }: Span): number {
  return end > start ? (time - start) / (end - start) : 0;
}

/** The longest part of the stretch that none of these, which are sorted by their start, covers. */
export function widestGap(spans: Span[], shown: Span): Span {
  let [widest, start] = [{ start: shown.end, end: shown.end }, shown.start];
  for (const span of [...spans, { start: shown.end, end: shown.end }]) {
    const end = Math.min(span.start, shown.end);
    if (end - start > Math.max(widest.end - widest.start, NARROWEST_GAP * (shown.end - shown.start)))
      widest = { start, end };
    start = Math.max(start, span.end);
  }
  return widest;
}

/** Where a span lies, as shares of the stretch that is shown. What is outside has no width. */
export function placeOf(span: Span, shown: Span): { left: number; width: number } {
  const [left = 0, right = 0] = [span.start, span.end].map((time) =>
    clamp(shareOf(time, shown), -OUT_OF_SIGHT, 1 + OUT_OF_SIGHT),
  );
  return right < 0 || left > 1
    ? { left, width: 0 }
    : { left: Math.max(0, left), width: Math.min(1, right) - Math.max(0, left) };
}
