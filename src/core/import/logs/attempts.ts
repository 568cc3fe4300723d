/** Joins the attempts at one change, from one file or several, into one run. */
import { at, groupBy, unique } from '../../base/collections';
import type { Clock, Intent, RecordedOperation, RecordedRun } from '../../model/recordings';

export const BEST_CLOCK_LAST: Clock[] = ['order', 'durations', 'seconds', 'exact'];
/** In seconds: what is drawn between two attempts when no clock tells. */
const UNKNOWN_PAUSE = 1;

const keyOf = ({ op, instance }: Intent): string => `${op} ${instance}`;
const wentWell = ({ failed, end }: RecordedOperation): boolean => !failed && end !== null;

/** A retry leaves alone what was done. A log that does it again is the same apply in another form, or another deployment's. */
export function isRetry(earlier: RecordedRun[], next: RecordedRun): boolean {
  const last = at(earlier, earlier.length - 1);
  if (last.status === 'succeeded' || next.operations.length === 0) return false;
  const isDated = last.startedAt !== null && next.startedAt !== null;
  const isLater = isDated && (next.startedAt ?? 0) > (last.startedAt ?? 0) + (last.duration + 1) * 1000;
  if (isDated && !isLater && next.file !== last.file) return false;

  const operations = earlier.flatMap((run) => run.operations);
  const broken = new Set(operations.filter((one) => !wentWell(one)).map(({ instance }) => instance));
  const done = new Set(operations.filter(({ op, instance }) => op !== 'read' && !broken.has(instance)).map(keyOf));
  if (next.operations.filter((one) => done.has(keyOf(one))).length * 2 > done.size) return false;
  return (
    done.size > 0 || isLater || next.file === last.file || (last.status === 'failed' && next.status === 'succeeded')
  );
}

/** An old object goes with the first delete that succeeds. Any other step stands as it last ran. */
function standing(runs: RecordedOperation[]): RecordedOperation | undefined {
  return runs.find((one) => one.op === 'delete' && wentWell(one)) ?? runs.at(-1);
}

export function joinAttempts(attempts: RecordedRun[]): RecordedRun {
  const [first, last] = [at(attempts, 0), at(attempts, attempts.length - 1)];
  if (attempts.length === 1) return first;
  const isDated = attempts.every(({ startedAt }) => startedAt !== null);
  const starts: number[] = [];
  const operations: RecordedOperation[] = [];
  let [duration, turns] = [0, 0];
  for (const [place, run] of attempts.entries()) {
    const since = isDated ? ((run.startedAt ?? 0) - (first.startedAt ?? 0)) / 1000 : duration + UNKNOWN_PAUSE;
    const [start, turn] = [place === 0 ? 0 : Math.max(since, duration), turns];
    for (const one of run.operations) {
      const [startTurn, endTurn] = [turn + one.startTurn, one.endTurn === null ? null : turn + one.endTurn];
      const end = one.end === null ? null : start + one.end;
      operations.push({ ...one, start: start + one.start, end, startTurn, endTurn, attempt: place + 1 });
      turns = Math.max(turns, (endTurn ?? startTurn) + 1);
    }
    starts.push(start);
    duration = start + run.duration;
  }
  for (const runs of groupBy(operations, keyOf).values()) delete standing(runs)?.attempt;

  const clocks = [...attempts.map(({ clock }) => clock), isDated ? 'exact' : 'durations'];
  return {
    ...first,
    clock: BEST_CLOCK_LAST.find((clock) => clocks.includes(clock)) ?? first.clock,
    startedAt: isDated ? first.startedAt : null,
    duration,
    status: last.status,
    operations,
    errors: attempts.flatMap(({ errors }, place) => errors.map((error) => ({ ...error, attempt: place + 1 }))),
    kept: first.kept,
    unmatched: unique(attempts.flatMap(({ unmatched }) => unmatched)),
    retries: attempts.slice(1).map(({ file }, place) => ({ file, start: at(starts, place + 1) })),
  };
}
