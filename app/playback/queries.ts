import {
  aftermathOf,
  at,
  capitalise,
  captionOf,
  describeInstances,
  explainStart,
  formatSeconds,
  groupBy,
  listInWords,
  plural,
  shownRun,
  unique,
  type Analysis,
  type Run,
  type Side,
  type StepIndex,
} from '../../src/core/api';
import { cycleInstances } from '../graph/scene/links';
import { marksOf } from '../graph/scene/marks';
import type { WorkerState } from '../worker/state';

interface CaptionRequest {
  side: Side;
  time: number;
  /** The id of a step whose start to explain, whatever else is running. */
  step: string | null;
}

export interface Caption {
  text: string;
  /** How many other steps are running. */
  alongside: number;
}

export const playbackQueries = { caption };

/** What one engine is doing at an instant, and why. */
function caption({ analysis }: WorkerState, { side, time, step }: CaptionRequest): Caption {
  const run = shownRun(analysis, side);
  const alone = (text: string): Caption => ({ text, alongside: 0 });
  const chosen = run.steps.findIndex(({ id }) => id === step);
  if (chosen >= 0) return alone(`${capitalise(at(run.steps, chosen).id)}. ${explainStart(analysis, run, chosen)}`);
  if (run.cycle) return alone(cycleCaption(analysis, side));
  if (time <= 0) return alone(openingCaption(run));
  if (time >= run.duration) return alone(closingCaption(analysis, side, run));

  const running = [...run.steps.keys()].filter((index) => {
    const { op, start, end } = at(run.steps, index);
    return op !== 'join' && start !== null && start <= time && time < (end ?? Infinity);
  });
  if (running.length === 0) return alone('No step is running.');
  const marks = marksOf(analysis);
  const differs = (index: StepIndex): number => Number(marks.has(at(run.steps, index).instance ?? -1));
  const startOf = (index: StepIndex): number => at(run.steps, index).start ?? 0;
  const [newest = 0] = running.sort((a, b) => startOf(b) - startOf(a) || differs(b) - differs(a));
  return { text: captionOf(analysis, run, newest), alongside: running.length - 1 };
}

function lengthOf(run: Run): string {
  const estimated = run.steps.some(
    ({ op, start, timing }) => op !== 'join' && start !== null && timing === 'estimated',
  );
  return `${estimated ? 'an estimated ' : ''}${formatSeconds(run.duration)}`;
}

function openingCaption(run: Run): string {
  const calls = run.steps.filter(({ op }) => op !== 'join');
  if (calls.length === 0) return 'Nothing to do.';
  const started = calls.filter(({ start }) => start !== null);
  if (started.length === 0) return 'No step starts.';
  const steps = listInWords([...groupBy(started, ({ op }) => op)].map(([op, { length }]) => plural(length, op)));
  const left = calls.length - started.length;
  const rest = left > 0 ? ` ${plural(left, 'other step never starts', 'other steps never start')}.` : '';
  return `To come: ${steps}, over ${lengthOf(run)}.${rest}`;
}

function closingCaption(analysis: Analysis, side: Side, run: Run): string {
  const replay = analysis.replays[side];
  if (replay && run.recorded) return replay.summary;
  const aftermath = aftermathOf(run);
  if (!aftermath) return run.steps.some(({ op }) => op !== 'join') ? `Done, after ${lengthOf(run)}.` : 'Nothing to do.';

  const { failed, neverStarted, missing, doubled } = aftermath;
  const left = (instances: number[], state: string): string[] =>
    instances.length > 0 ? [`Left ${state}: ${describeInstances(analysis.model, instances)}.`] : [];
  return [
    `Stopped: ${listInWords(failed.map((step) => at(run.steps, step).id))} failed.`,
    ...(neverStarted.length > 0 ? [`${plural(neverStarted.length, 'step')} never started.`] : []),
    ...left(missing, 'missing'),
    ...left(doubled, 'with both an old and a new object'),
  ].join(' ');
}

function cycleCaption(analysis: Analysis, side: Side): string {
  const instances = describeInstances(analysis.model, unique(cycleInstances(analysis, side)));
  return `Nothing starts: the steps on ${instances} wait for each other in a cycle.`;
}
