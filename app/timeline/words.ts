import { formatSeconds, plural } from '../../src/core/api';
import { OP_SYMBOLS } from '../graph/paint/signs';
import type { Bar, Lane, Span } from './lanes';

/** Written in the bar, as far as it fits. */
export function barText({ op, steps, failed, overlapped }: Bar): string {
  if (overlapped && !failed) return OP_SYMBOLS[op];
  return `${failed ? '✕ failed' : OP_SYMBOLS[op]} ${op}${steps.length > 1 ? ` ×${steps.length}` : ''}`;
}

export function describeSpan({ start, end }: Span): string {
  return end === Infinity ? `from ${formatSeconds(start)} on` : `from ${formatSeconds(start)} to ${formatSeconds(end)}`;
}

export function describeLifetime({ absences, overlaps }: Lane): string {
  return [
    ...absences.map((span) => `absent ${describeSpan(span)}`),
    ...overlaps.map((span) => `both exist ${describeSpan(span)}`),
  ].join('; ');
}

export function describeBar(bar: Bar, engine: string, critical: boolean): string {
  return [
    `${engine}: ${bar.step}${bar.steps.length > 1 ? ` and ${bar.steps.length - 1} more` : ''}`,
    describeSpan(bar),
    bar.estimated && 'estimated',
    bar.failed && 'failed',
    bar.certainty === 'chance' && 'its turn falls by chance',
    bar.certainty === 'inferred' && 'its turn rests on an inferred dependency',
    critical && 'on the critical path',
    bar.contradiction && `against the prediction: ${bar.contradiction}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** What a lane says where it has no bars to say it. */
export function laneNote({ bars, neverStarted, contradiction }: Lane): string {
  const note = neverStarted > 0 ? `${plural(neverStarted, 'step')} never started` : bars.length === 0 ? 'no step' : '';
  return contradiction ? `${note}, against the prediction` : note;
}

/** "Pulumi (HCL)" is "Pulumi" beside a lane. */
export function laneName(engine: string): string {
  return engine.replace(/[ ,(].*/, '');
}

export const KEY_MEANINGS = {
  estimated: 'estimated',
  measured: 'measured',
  absent: 'absent',
  both: 'both exist',
  chance: 'starts here by chance',
  inferred: 'order inferred',
  contradicts: 'against the prediction',
};

export type KeyEntry = keyof typeof KEY_MEANINGS;

/** Only what the lanes show is explained. */
export function keyEntries(lanes: Lane[]): KeyEntry[] {
  const bars = lanes.flatMap((lane) => lane.bars);
  const shown: Record<KeyEntry, boolean> = {
    estimated: bars.some((bar) => bar.estimated),
    measured: bars.some((bar) => !bar.estimated),
    absent: lanes.some((lane) => lane.absences.length > 0),
    both: lanes.some((lane) => lane.overlaps.length > 0),
    chance: bars.some((bar) => bar.certainty === 'chance'),
    inferred: bars.some((bar) => bar.certainty === 'inferred'),
    contradicts: bars.some((bar) => bar.contradiction),
  };
  return (Object.keys(shown) as KeyEntry[]).filter((entry) => shown[entry]);
}
