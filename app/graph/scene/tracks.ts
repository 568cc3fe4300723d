import type { Analysis } from '../../../src/core/analysis/analysis';
import { shownRun } from '../../../src/core/analysis/analyze';
import { absenceOf, overlapOf } from '../../../src/core/analysis/lifetime';
import type { Run, Side, Step } from '../../../src/core/engines/run';
import type { InstanceId } from '../../../src/core/model/model';
import { at, unique } from '../../../src/core/util/collections';
import { cycleInstances } from './links';
import type { Spans, Track } from './scene';

export function trackOf(analysis: Analysis, side: Side, instances: readonly InstanceId[]): Omit<Track, 'finding'> {
  const run = shownRun(analysis, side);
  const changing = instances.filter((id) => at(run.fates, id).action !== 'none');
  const fates = changing.map((id) => at(run.fates, id));
  const stepsOf = (part: 'remove' | 'apply'): Step[] =>
    fates.flatMap((fate) => (fate[part] === null ? [] : [at(run.steps, fate[part])]));
  const [removes, applies] = [stepsOf('remove'), stepsOf('apply')];
  const cycle = new Set(cycleInstances(analysis, side));

  return {
    action: actionOf(analysis, run, changing, instances),
    createFirst: fates.length > 0 && fates.every((fate) => fate.createFirst || fate.action !== 'replace'),
    assumed: instances.some((id) => at(run.fates, id).basis === 'assumed'),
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
  const [action, other] = unique(changing.map((id) => at(run.fates, id).action));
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
