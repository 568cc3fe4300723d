import type { Settings } from '../settings';
import { at } from '../util/collections';
import { reach } from '../util/graph';
import type { Timing } from './durations';
import type { Fate, Run, Step } from './run';
import { Scheduler, type Schedule } from './scheduler';
import type { StepGraph } from './step-graph';

export interface Playing {
  settings: Settings;
  timeOf(step: Step): Timing;
}

/** Turns a finished graph into a timed run. The fates' step indexes are updated in place. */
export function play(
  graph: StepGraph,
  fates: Fate[],
  { settings, timeOf }: Playing,
  rules: Pick<Schedule, 'stopsOnFailure' | 'keepsSlot'> = {},
): Pick<Run, 'steps' | 'cycle' | 'duration' | 'fates' | 'recorded'> {
  if (settings.unluckyOrder) forceOrder(graph, settings.unluckyOrder);
  const { steps, cycle, moved } = graph.finish();
  for (const fate of fates) {
    if (fate.apply !== null) fate.apply = at(moved, fate.apply);
    if (fate.remove !== null) fate.remove = at(moved, fate.remove);
  }
  for (const step of steps) step.start = step.end = null;
  const durationOf = (step: Step): number => {
    const { seconds, timing } = timeOf(step);
    step.timing = timing;
    return seconds;
  };
  const scheduler = new Scheduler(steps, {
    parallelism: settings.parallelism,
    fail: settings.fail,
    durationOf,
    ...rules,
  });
  // An apply that finds a cycle stops before any operation.
  if (!cycle) for (const index of steps.keys()) scheduler.admit(index);
  return { steps, cycle, fates, duration: scheduler.run(), recorded: false };
}

function forceOrder(graph: StepGraph, ids: [string, string]): void {
  const [first = -1, second = -1] = ids.map((id) => graph.steps.findIndex((step) => step.id === id));
  if (first >= 0 && second >= 0 && !reach([first], graph.waitsOf).has(second)) {
    graph.wait(second, first, 'unlucky-order', 'chance');
  }
}
