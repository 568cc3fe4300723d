import { formatSeconds, lengthInWords, plural, timeInWords } from '../../src/core/api';
import { OP_SYMBOLS } from '../graph/paint/signs';
import { OP_WORDS } from '../ui/action-words';
import type { Bar, Lane, Span, Period } from './lanes';

/** Written in the bar, as far as it fits. */
export function barText({ op, steps, failed, unfinished, overlapped }: Bar): string {
  if (overlapped && !failed) return OP_SYMBOLS[op];
  return `${failed ? '✕ failed' : OP_SYMBOLS[op]} ${OP_WORDS[op]}${steps.length > 1 ? ` ×${steps.length}` : ''}${unfinished ? ', unfinished' : ''}`;
}

function describeLength({ start, end }: Span, bar: Pick<Bar, 'timing' | 'wholeSeconds'>): string {
  const { timing } = bar;
  if (end === Infinity) return 'to the end';
  const [from, to] = [timeInWords(start, bar), timeInWords(end, bar)];
  if (timing === 'measured') return from === to ? `at ${from}` : `from ${from} to ${to}`;
  if (timing === 'given') return `for ${formatSeconds(end - start)}, by your figure`;
  return timing === 'estimated' ? `for an estimated ${lengthInWords(end - start, bar)}` : 'for an unknown time';
}

/** Its length is as well known as that of the steps around it. */
export function describePeriod(period: Period, { bars }: Lane): string {
  const timing = (['unknown', 'estimated', 'given'] as const).find((one) => bars.some((bar) => bar.timing === one));
  const length = describeLength(period, { timing: timing ?? 'measured', wholeSeconds: bars[0]?.wholeSeconds });
  return `${KEY_MEANINGS[period.kind]} ${length}`;
}

export function describeBar(bar: Bar, engine: string, critical: boolean): string {
  return [
    `${engine}: ${bar.name}${bar.steps.length > 1 ? ` and ${bar.steps.length - 1} more` : ''}`,
    bar.unfinished ? `from ${timeInWords(bar.start, bar)}, unfinished where the log stops` : describeLength(bar, bar),
    bar.failed && 'failed',
    bar.certainty === 'chance' && 'starts here by chance',
    bar.certainty === 'inferred' && 'order inferred',
    critical && 'on the critical path',
    bar.contradiction && `against the prediction: ${bar.contradiction}`,
  ]
    .filter(Boolean)
    .join(', ');
}

const isLeftAbsent = ({ kind, end }: Period): boolean => kind === 'absent' && end === Infinity;

/** What a lane says where it has no bars to say it. */
export function laneNote(lane: Lane): string {
  const { bars, periods, losesData, vanishes, neverStarted, isCutOff, contradiction } = lane;
  const taint = periods.findLast(({ kind }) => kind === 'tainted');
  const notes = [
    losesData && 'loses data',
    vanishes && 'silently missing',
    periods.some(isLeftAbsent) && (isCutOff ? 'not back when the log stops' : 'left destroyed'),
    taint && (taint.end === Infinity ? 'left tainted' : 'tainted until the retry'),
    neverStarted > 0 &&
      (isCutOff
        ? `${plural(neverStarted, 'step')} not logged`
        : plural(neverStarted, 'step never starts', 'steps never start')),
  ];
  const note = notes.filter(Boolean).join(' · ') || (bars.length === 0 ? 'no step' : '');
  return contradiction ? `${note}, against the prediction` : note;
}

export function isWarned({ periods, losesData, vanishes, neverStarted, contradiction }: Lane): boolean {
  const isHarmed = periods.some((period) => isLeftAbsent(period) || period.kind === 'tainted');
  return losesData || vanishes || isHarmed || neverStarted > 0 || contradiction !== null;
}

/** "Pulumi (HCL)" is "Pulumi" beside a lane. */
export function laneName(engine: string): string {
  return engine.replace(/[ ,(:].*/, '');
}

export const KEY_MEANINGS = {
  unknown: 'duration unknown',
  estimated: 'estimated',
  given: 'your figure',
  measured: 'measured',
  failed: 'failed',
  unfinished: 'unfinished where the log stops',
  absent: 'absent',
  both: 'both exist',
  tainted: 'tainted',
  chance: 'starts here by chance',
  inferred: 'order inferred',
  contradicts: 'against the prediction',
};

export type KeyEntry = keyof typeof KEY_MEANINGS;

/** Only what the lanes show is explained. */
export function keyEntries(lanes: Lane[]): KeyEntry[] {
  const bars = lanes.flatMap((lane) => lane.bars);
  const periods = lanes.flatMap((lane) => lane.periods);
  const shown = new Set<KeyEntry | Bar['certainty']>(periods.map(({ kind }) => kind));
  for (const { timing, certainty, failed, unfinished, contradiction } of bars) {
    shown.add(timing).add(certainty);
    if (failed) shown.add('failed');
    if (unfinished) shown.add('unfinished');
    if (contradiction) shown.add('contradicts');
  }
  return (Object.keys(KEY_MEANINGS) as KeyEntry[]).filter((entry) => shown.has(entry));
}
