import {
  absenceOf,
  at,
  overlapOf,
  shownRun,
  unique,
  type Analysis,
  type InstanceId,
  type Run,
  type Side,
  type Step,
} from '../../../src/core/api';
import { cycleInstances } from './links';
import type { Spans, Track } from './scene';

export function trackOf(analysis: Analysis, side: Side, instances: readonly InstanceId[]): Omit<Track, 'finding'> {
  const run = shownRun(analysis, side);
  const changing = instances.filter((id) => at(run.decisions, id).action !== 'none');
  const decisions = changing.map((id) => at(run.decisions, id));
  const stepsOf = (part: 'remove' | 'apply'): Step[] =>
    decisions.flatMap((decision) => (decision[part] === null ? [] : [at(run.steps, decision[part])]));
  const [removes, applies] = [stepsOf('remove'), stepsOf('apply')];
  const cycle = new Set(cycleInstances(analysis, side));

  return {
    action: actionOf(analysis, run, changing, instances),
    createFirst:
      decisions.length > 0 && decisions.every((decision) => decision.createFirst || decision.action !== 'replace'),
    assumed: instances.some((id) => at(run.decisions, id).basis === 'assumed'),
    inCycle: changing.some((id) => cycle.has(id)),
    changing: changing.length,
    removes: spansOfSteps(removes),
    applies: spansOfSteps(applies),
    absences: spansOf(changing.flatMap((id) => absenceOf(run, id) ?? [])),
    overlaps: spansOf(changing.flatMap((id) => overlapOf(run, id) ?? [])),
    failures: [...removes, ...applies].flatMap((step) => (step.failed ? (step.end ?? []) : [])),
    over: run.duration,
  };
}

function actionOf({ model }: Analysis, run: Run, changing: InstanceId[], all: readonly InstanceId[]): Track['action'] {
  const [action, other] = unique(changing.map((id) => at(run.decisions, id).action));
  if (action) return other ? 'mixed' : action;
  if (all.every((id) => at(model.instances, id).importing)) return 'import';
  return all.every((id) => at(model.instances, id).previousAddress) ? 'move' : 'none';
}

function spansOfSteps(steps: Step[]): Spans {
  return spansOf(steps.map((step) => ({ from: step.start, to: step.failed || step.unfinished ? null : step.end })));
}

function spansOf(spans: { from: number | null; to: number | null }[]): Spans {
  return Float64Array.from(spans.flatMap(({ from, to }) => [from ?? Infinity, to ?? Infinity]));
}
