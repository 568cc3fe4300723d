/** Times of day, for a run whose log has dates. */
import type { RecordedRun } from '../../../model/recordings';

/** "2026-12-25 12:34:03.412", with a fraction only where the log has them. Null without dates. */
function stampOf(log: RecordedRun | null | undefined, seconds: number): string | null {
  if (log?.startedAt == null) return null;
  const stamp: string | null = new Date(log.startedAt + seconds * 1000).toJSON();
  return stamp?.slice(0, log.clock === 'exact' ? 23 : 19).replace('T', ' ') ?? null;
}

export function dayOf(log: RecordedRun | null | undefined, seconds = 0): string | null {
  return stampOf(log, seconds)?.slice(0, 10) ?? null;
}

/** In UTC. It names the day only where that is not the first. */
export function timeOfDay(log: RecordedRun | null | undefined, seconds: number): string | null {
  return stampOf(log, seconds)?.slice(dayOf(log, seconds) === dayOf(log) ? 11 : 0) ?? null;
}
