/** What there is to say of one engine's run: its order, its cycle, or what a failure leaves. */
import type { Consequences } from '../../../analysis/consequences';
import { overlapOf } from '../../../analysis/lifetime';
import { at, groupBy } from '../../../base/collections';
import { plural, roughly } from '../../../base/words';
import { hasOwnDuration } from '../../../engines/durations';
import type { Run, Step, StepIndex } from '../../../engines/run';
import type { Model } from '../../../model/model';
import type { InstanceId } from '../../../model/stack';
import { instancesOf } from '../../consequences';
import { explainCycle } from '../../waits';
import { describeInstances, someOf, stepName } from '../../wording';
import { nameInstances } from './items';
import { listing, type Item, type Section } from './section';
import { loggedLength, timeInWords } from '../../replay/phrases';

const MOST_ROWS = 12;
const MOST_STEPS_IN_A_ROW = 3;

export function orderSection(model: Model, run: Run): Section {
  const started = run.steps.filter(({ op, start }) => op !== 'join' && start !== null);
  const moments = [
    ...groupBy(
      started.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0)),
      ({ start }) => start,
    ).values(),
  ];
  const perRow = Math.ceil(moments.length / MOST_ROWS);
  const rows = [...groupBy(moments.keys(), (index) => Math.floor(index / perRow)).values()];
  // The default length of a step says nothing, so a run has a clock only if a log or the reader timed its steps.
  const isTimed = started.some(({ timing }) => timing !== 'estimated');
  const length = isTimed
    ? loggedLength(run, run.duration)
    : started.some((step) => hasOwnDuration(model, step)) && roughly(run.duration);
  return {
    title: `Order on ${run.label}, ${run.recorded ? 'as logged' : 'predicted'}: ${plural(started.length, 'step')}${length ? ` in ${length}` : ''}`,
    items: rows.map((row, place) =>
      rowItem(
        model,
        row.flatMap((index) => at(moments, index)),
        isTimed ? null : place,
      ),
    ),
    secondary: true,
  };
}

function rowItem(model: Model, steps: Step[], place: number | null): Item {
  const phrases =
    steps.length <= MOST_STEPS_IN_A_ROW
      ? steps.map((step) => `${stepName(step)}${step.failed ? ' (fails)' : ''}`)
      : [...groupBy(steps, ({ op }) => op)].map(
          ([op, same]) =>
            `${op} ${describeInstances(
              model,
              same.flatMap(({ instance }) => instance ?? []),
            )}`,
        );
  const [first, last] = [at(steps, 0).start ?? 0, at(steps, steps.length - 1).start ?? 0];
  const when =
    place === null ? `${first === last ? 'at' : 'from'} ${timeInWords(first, at(steps, 0))}` : place ? 'then' : 'first';
  return { text: `${when}: ${phrases.join('; ')}` };
}

export function cycleSection(run: Run): Section {
  const idOf = (index: StepIndex): string => at(run.steps, index).id;
  return listing(
    `${run.label} cannot start: these steps wait for each other`,
    run.cycle ? explainCycle(run) : [],
    ({ step, waitsFor, why }) => ({
      text: `${idOf(step)} waits for ${idOf(waitsFor)}, because ${why}.`,
    }),
  );
}

export function consequencesSection(
  model: Model,
  { run, from, failures, dataLost, missing, tainted }: Consequences,
): Section {
  const unstarted = failures.length ? run.steps.filter(({ op, start }) => op !== 'join' && start === null) : [];
  const listed = (words: string, ids: InstanceId[]): string[] =>
    ids.length ? [`${words}: ${nameInstances(model, ids)}`] : [];
  const lines = [
    ...listed('Data lost', instancesOf(dataLost)),
    ...(failures.length
      ? [
          `${from === 'log' ? 'Failed' : 'Fails'} at: ${someOf(failures.map(({ step }) => stepName(at(run.steps, step))))}`,
        ]
      : []),
    ...listed('Destroyed and not created again', missing.destroyed),
    ...listed('Missing, with no error', instancesOf(missing.vanished)),
    ...listed('Tainted', tainted),
    ...listed(
      'Old and new both exist',
      failures.length ? [...run.decisions.keys()].filter((id) => overlapOf(run, id)?.to === null) : [],
    ),
    ...(unstarted.length ? [`Never started: ${someOf(unstarted.map(stepName))}`] : []),
  ];
  return {
    title: `What ${run.label} ${from === 'log' ? 'left' : 'leaves'} behind`,
    items: lines.map((text) => ({ text })),
  };
}
