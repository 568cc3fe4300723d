/** What there is to say of one engine's run: its order, its cycle, or what a failure leaves. */
import { aftermathOf } from '../../../analysis/lifetime';
import { at, groupBy } from '../../../base/collections';
import { formatSeconds, plural } from '../../../base/words';
import type { Run, Step, StepIndex } from '../../../engines/run';
import type { Model } from '../../../model/model';
import { explainCycle } from '../../waits';
import { describeInstances } from '../../wording';
import { nameInstances } from './items';
import { listing, type Item, type Section } from './section';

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
  const estimated = started.some(({ timing }) => timing === 'estimated') ? ', estimated' : '';
  const source = run.recorded ? 'as logged' : 'predicted';
  return {
    title: `Order on ${run.label}, ${source}: ${plural(started.length, 'step')} in ${formatSeconds(run.duration)}${estimated}`,
    items: rows.map((row) =>
      rowItem(
        model,
        row.flatMap((index) => at(moments, index)),
      ),
    ),
    secondary: true,
  };
}

function rowItem(model: Model, steps: Step[]): Item {
  const phrases =
    steps.length <= MOST_STEPS_IN_A_ROW
      ? steps.map(({ id, failed }) => (failed ? `${id} (fails)` : id))
      : [...groupBy(steps, ({ op }) => op)].map(
          ([op, same]) =>
            `${op} ${describeInstances(
              model,
              same.flatMap(({ instance }) => instance ?? []),
            )}`,
        );
  const [first, last] = [at(steps, 0).start ?? 0, at(steps, steps.length - 1).start ?? 0];
  return { text: `${first === last ? 'at' : 'from'} ${formatSeconds(first)}: ${phrases.join('; ')}` };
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

export function aftermathSection(model: Model, run: Run): Section {
  const title = `After the failure on ${run.label}`;
  const aftermath = aftermathOf(run);
  if (!aftermath) return { title, items: [] };
  const { failed, neverStarted, missing, doubled } = aftermath;
  const nameSteps = (steps: StepIndex[]): string =>
    steps
      .slice(0, 4)
      .map((index) => at(run.steps, index).id)
      .join(', ') + (steps.length > 4 ? ` and ${plural(steps.length - 4, 'other')}` : '');
  const lines = [
    `Failed: ${nameSteps(failed)}`,
    neverStarted.length > 0 ? `Never started: ${nameSteps(neverStarted)}` : 'Every other step runs.',
    missing.length > 0 && `Deleted and not created again: ${nameInstances(model, missing)}`,
    doubled.length > 0 && `Both the old and the new object exist: ${nameInstances(model, doubled)}`,
  ];
  return { title, items: lines.flatMap((text) => (text ? { text } : [])) };
}
