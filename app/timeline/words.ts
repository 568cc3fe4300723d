import { formatSeconds, lengthInWords, plural, timeInWords } from '../../src/core/api';
import { OP_SYMBOLS } from '../graph/paint/signs';
import { OP_WORDS } from '../ui/action-words';
import type { Bar, Lane, Span } from './lanes';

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

/** A gap or an overlap, whose length is as well known as that of the steps around it. */
export function describeSpan(span: Span, { bars }: Lane): string {
  const timing = (['unknown', 'estimated', 'given'] as const).find((one) => bars.some((bar) => bar.timing === one));
  return describeLength(span, { timing: timing ?? 'measured', wholeSeconds: bars[0]?.wholeSeconds });
}

export function describeLifetime(lane: Lane): string {
  return [
    ...lane.absences.map((span) => `absent ${describeSpan(span, lane)}`),
    ...lane.overlaps.map((span) => `both exist ${describeSpan(span, lane)}`),
    ...lane.taints.map((span) => `tainted ${describeSpan(span, lane)}`),
  ].join('; ');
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

/** What a lane says where it has no bars to say it. */
export function laneNote(lane: Lane): string {
  const { bars, absences, taints, losesData, vanishes, neverStarted, isCutOff, contradiction } = lane;
  const notes = [
    losesData && 'loses data',
    vanishes && 'silently missing',
    absences.at(-1)?.end === Infinity && (isCutOff ? 'not back when the log stops' : 'left destroyed'),
    taints.length > 0 && (taints.at(-1)?.end === Infinity ? 'left tainted' : 'tainted until the retry'),
    neverStarted > 0 &&
      (isCutOff
        ? `${plural(neverStarted, 'step')} not logged`
        : plural(neverStarted, 'step never starts', 'steps never start')),
  ];
  const note = notes.filter(Boolean).join(' · ') || (bars.length === 0 ? 'no step' : '');
  return contradiction ? `${note}, against the prediction` : note;
}

export function isWarned({ absences, taints, losesData, vanishes, neverStarted, contradiction }: Lane): boolean {
  return (
    losesData ||
    vanishes ||
    absences.at(-1)?.end === Infinity ||
    taints.length + neverStarted > 0 ||
    contradiction !== null
  );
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
  const shown: Record<KeyEntry, boolean> = {
    unknown: bars.some((bar) => bar.timing === 'unknown'),
    estimated: bars.some((bar) => bar.timing === 'estimated'),
    given: bars.some((bar) => bar.timing === 'given'),
    measured: bars.some((bar) => bar.timing === 'measured'),
    failed: bars.some((bar) => bar.failed),
    unfinished: bars.some((bar) => bar.unfinished),
    absent: lanes.some((lane) => lane.absences.length > 0),
    both: lanes.some((lane) => lane.overlaps.length > 0),
    tainted: lanes.some((lane) => lane.taints.length > 0),
    chance: bars.some((bar) => bar.certainty === 'chance'),
    inferred: bars.some((bar) => bar.certainty === 'inferred'),
    contradicts: bars.some((bar) => bar.contradiction),
  };
  return (Object.keys(shown) as KeyEntry[]).filter((entry) => shown[entry]);
}
