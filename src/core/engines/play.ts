import type { Settings } from '../model/settings';
import { at } from '../base/collections';
import { reach } from '../base/graph';
import type { Timing } from './durations';
import type { Decision, Run, Step } from './run';
import { Scheduler, type Schedule } from './scheduler';
import type { StepGraph } from './step-graph';

export interface Playing {
  settings: Settings;
  timeOf(step: Step): Timing;
}

/** Turns a finished graph into a timed run. The fates' step indexes are updated in place. */
export function play(
  graph: StepGraph,
  decisions: Decision[],
  { settings, timeOf }: Playing,
  rules: Pick<Schedule, 'stopsOnFailure' | 'keepsSlot'> = {},
): Pick<Run, 'steps' | 'cycle' | 'duration' | 'decisions' | 'recorded'> {
  if (settings.unluckyOrder) forceOrder(graph, settings.unluckyOrder);
  const { steps, cycle, moved } = graph.finish();
  for (const decision of decisions) {
    if (decision.apply !== null) decision.apply = at(moved, decision.apply);
    if (decision.remove !== null) decision.remove = at(moved, decision.remove);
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
  return { steps, cycle, decisions, duration: scheduler.run(), recorded: false };
}

function forceOrder(graph: StepGraph, ids: [string, string]): void {
  const [first = -1, second = -1] = ids.map((id) => graph.steps.findIndex((step) => step.id === id));
  if (first >= 0 && second >= 0 && !reach([first], graph.waitsOf).has(second)) {
    graph.wait(second, first, 'unlucky-order', 'chance');
  }
}
