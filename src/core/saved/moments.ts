import { shownRun } from '../analysis/analyze';
import type { Analysis } from '../analysis/analysis';
import type { Run } from '../engines/run';
import { perObject } from '../util/collections';
import { formatSeconds } from '../util/words';
import type { Moment } from './notes';

const stepsById = perObject((run: Run) => new Map(run.steps.map((step) => [step.id, step])));

/** Null when the step does not run under the present settings. */
export function secondsAt(analysis: Analysis, moment: Moment): number | null {
  if ('seconds' in moment) return moment.seconds;
  return stepsById(shownRun(analysis, moment.side)).get(moment.step)?.[moment.at] ?? null;
}

/** "12 s", or "12 s, as OpenTofu starts to delete aws_vpc.main". */
export function describeMoment(analysis: Analysis, moment: Moment): string {
  if ('seconds' in moment) return formatSeconds(moment.seconds);
  const seconds = secondsAt(analysis, moment);
  const { label } = analysis.runs[moment.side];
  if (seconds === null) return `${moment.step}, which ${label} does not run here`;
  return `${formatSeconds(seconds)}, as ${label} ${moment.at === 'start' ? 'starts to' : 'ends its step to'} ${moment.step}`;
}
