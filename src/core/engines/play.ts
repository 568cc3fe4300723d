import { reach } from '../base/graph';
import type { Settings } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { Timing } from './durations';
import type { Run, Step, StepIndex } from './run';
import { Scheduler, type Schedule } from './scheduler';
import type { StepGraph } from './step-graph';

/** How a graph of steps is played. */
export interface Playing extends Pick<Settings, 'parallelism' | 'fail' | 'unluckyOrder'> {
  timeOf(step: Step): Timing;
}

/** The steps of a run, in order and in time. */
export interface Timetable extends Pick<Run, 'steps' | 'cycle' | 'duration'> {
  applyOf(id: InstanceId): StepIndex | null;
  removalOf(id: InstanceId): StepIndex | null;
}

/** Finishes a graph, and times its steps. */
export function play(
  graph: StepGraph,
  playing: Playing,
  rules?: Pick<Schedule, 'stopsOnFailure' | 'keepsSlot'>,
): Timetable {
  const { parallelism, fail, unluckyOrder, timeOf } = playing;
  if (unluckyOrder) forceOrder(graph, unluckyOrder);
  const { steps, cycle, moved } = graph.finish();
  for (const step of steps) step.start = step.end = null;
  const durationOf = (step: Step): number => {
    const { seconds, timing } = timeOf(step);
    step.timing = timing;
    return seconds;
  };
  const scheduler = new Scheduler(steps, { parallelism, fail, durationOf, ...rules });
  // An apply that finds a cycle stops before any operation.
  if (!cycle) for (const index of steps.keys()) scheduler.admit(index);
  return {
    steps,
    cycle,
    duration: scheduler.run(),
    applyOf: finder(graph.applies, moved),
    removalOf: finder(graph.removals, moved),
  };
}

function finder(steps: Map<InstanceId, StepIndex>, moved: Int32Array): Timetable['applyOf'] {
  return (id) => moved[steps.get(id) ?? -1] ?? null;
}

function forceOrder(graph: StepGraph, ids: [string, string]): void {
  const [first = -1, second = -1] = ids.map((id) => graph.steps.findIndex((step) => step.id === id));
  if (first >= 0 && second >= 0 && !reach([first], graph.waitsOf).has(second)) {
    graph.wait(second, first, 'unlucky-order', 'chance');
  }
}
