import { perObject } from '../base/collections';
import { formatSeconds } from '../base/words';
import { hasOwnDuration } from '../engines/durations';
import type { Run, Step } from '../engines/run';
import type { Moment } from '../model/notebook';
import type { Side } from '../model/settings';
import { shownRun, type Analysis } from './analysis';
import { doing, timeInWords } from './replay/phrases';

const stepsById = perObject((run: Run) => new Map(run.steps.map((step) => [step.id, step])));

function stepOf(analysis: Analysis, side: Side, id: string): Step | undefined {
  return stepsById(shownRun(analysis, side)).get(id);
}

/** Null when the step does not run under the present settings. */
export function secondsAt(analysis: Analysis, moment: Moment): number | null {
  return 'seconds' in moment ? moment.seconds : (stepOf(analysis, moment.side, moment.step)?.[moment.at] ?? null);
}

/** "12 s", or "12 s, as OpenTofu starts destroying aws_vpc.main". */
export function describeMoment(analysis: Analysis, moment: Moment): string {
  if ('seconds' in moment) return formatSeconds(moment.seconds);
  const step = stepOf(analysis, moment.side, moment.step);
  const seconds = step?.[moment.at];
  const { label } = analysis.runs[moment.side];
  if (!step || seconds == null) return `${moment.step}, which ${label} does not run here`;
  const verb = moment.at === 'start' ? 'starts' : step.failed ? 'fails at' : 'finishes';
  const event = `as ${label} ${verb} ${doing(analysis.model, step)}`;
  // The default length of a step says nothing.
  const { steps } = shownRun(analysis, moment.side);
  return steps.some((one) => one.op !== 'join' && hasOwnDuration(analysis.model, one))
    ? `${timeInWords(seconds, step)}, ${event}`
    : event;
}
