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

/** How one engine treats its steps. */
export type Rules = Pick<Schedule, 'stopsOnFailure' | 'keepsSlot'>;

/** The steps of a run, in order and in time. */
export interface Timetable extends Pick<Run, 'steps' | 'cycle' | 'duration'> {
  applyOf(id: InstanceId): StepIndex | null;
  removalOf(id: InstanceId): StepIndex | null;
}

/** Finishes a graph, and times its steps. */
export function play(graph: StepGraph, playing: Playing, rules: Rules = {}): Timetable {
  if (playing.unluckyOrder) forceOrder(graph, playing.unluckyOrder);
  const { steps, cycle, moved } = graph.finish();
  for (const step of steps) step.start = step.end = null;
  return {
    steps,
    cycle,
    // An apply that finds a cycle stops before any operation.
    duration: cycle ? 0 : time(steps, playing, rules, []),
    applyOf: finder(graph.applies, moved),
    removalOf: finder(graph.removals, moved),
  };
}

/** The same steps again, with these failing too. */
export function withFailures(run: Run, failing: string[], playing: Playing, rules: Rules = {}): Run {
  const steps = run.steps.map((step) => ({ ...step, start: null, end: null, failed: false }));
  return { ...run, steps, duration: time(steps, playing, rules, failing) };
}

function time(steps: Step[], { parallelism, fail, timeOf }: Playing, rules: Rules, failing: string[]): number {
  const durationOf = (step: Step): number => {
    const { seconds, timing } = timeOf(step);
    step.timing = timing;
    return seconds;
  };
  const scheduler = new Scheduler(steps, { parallelism, failing: new Set([fail, ...failing]), durationOf, ...rules });
  for (const index of steps.keys()) scheduler.admit(index);
  return scheduler.run();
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
