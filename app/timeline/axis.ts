import type { Span } from './lanes';

const TICK_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
/** Runs shorter than this are told in tenths of a second. */
const BRIEF_RUN = 20;

/** "2.5 s" in a brief run, else "1:05". */
export function clockText(time: number, end: number): string {
  if (end < BRIEF_RUN) return `${time.toFixed(1)} s`;
  const whole = Math.round(time);
  const two = (part: number): string => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  return end < 3600 ? `${minutes}:${two(whole)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(whole)}`;
}

/** Round times from 0, at most `most` of them, clear of the very end. */
export function ticksOf(end: number, most: number): number[] {
  const step =
    TICK_STEPS.find((candidate) => end / candidate <= most && (end < BRIEF_RUN || candidate >= 1)) ??
    Math.ceil(end / most / 3600) * 3600;
  return Array.from({ length: Math.max(0, Math.ceil(end / step - 0.4)) }, (_, index) => index * step);
}

/** Where a span lies, as shares of the axis. */
export function placeOf(span: Span, end: number): { left: number; width: number } {
  const share = (time: number): number => (end > 0 ? Math.min(1, time / end) : 0);
  return { left: share(span.start), width: share(span.end) - share(span.start) };
}
