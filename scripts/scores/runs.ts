/** Checks the predictions for one change against its recorded runs. */
import type { JsonReport, OpenedPlan } from '../../src/core';
import { openCase, readJson, type Inputs } from './cases';
import { ENGINES, type Check, type Engine } from './check';
import { divergenceFaults } from './divergences';
import { callDifferences, callsOf, guaranteedOrder, runOf, type Order, type PredictedRun } from './order';
import { ranInOrder, type RecordedRun, type RecordedRuns } from './recorded-run';

export const RUNS_FILE = 'runs.json';

const FURTHER_FILES: Record<Inputs, string[]> = {
  'all files': ['../catalog.json', 'tfplan', 'after-state.json', 'pulumi-state.json'],
  'plan alone': ['../catalog.json'],
};
const RECORDED_PARALLELISM = 100;
/** A call that could not be held took no time, and a duration must be positive. */
const INSTANT = 1e-6;

type Starts = Map<string, number>;

async function predictLike(plan: OpenedPlan, { steps, fail }: RecordedRun): Promise<JsonReport> {
  const durations = Object.fromEntries(Object.entries(steps).map(([id, [start, end]]) => [id, end - start || INSTANT]));
  return (await plan.analyze({ durations, fail, parallelism: RECORDED_PARALLELISM })).json();
}

function predictedStarts(run: PredictedRun): Starts {
  return new Map(callsOf(run).flatMap(({ id, start }) => (start == null ? [] : [[id, Math.round(start)]])));
}

/** When each call would have started in the run if only this order had held it back. */
function earliestStarts(order: Order, { steps }: RecordedRun): Starts {
  const lastEnd = (calls: Set<string>): number => Math.max(0, ...[...calls].map((call) => steps[call]?.[1] ?? 0));
  return new Map([...order].map(([call, earlier]) => [call, lastEnd(earlier)]));
}

function wrongStarts(starts: Starts, { steps }: RecordedRun): string[] {
  const mistimed = Object.entries(steps).flatMap(([call, [start]]) =>
    (starts.get(call) ?? start) === start ? [] : `${call} started at ${start}, not ${starts.get(call)}`,
  );
  return [...callDifferences([...starts.keys()], Object.keys(steps)), ...mistimed];
}

export function brokenGuarantees(order: Order, run: RecordedRun): string[] {
  return [...order].flatMap(([call, earlier]) =>
    [...earlier].flatMap((other) =>
      ranInOrder(run, other, call) === false ? `${call} did not wait for ${other}` : [],
    ),
  );
}

async function checkEngine(plan: OpenedPlan, engine: Engine, runs: RecordedRun[]): Promise<Check[]> {
  const checks: Check[] = [];
  const [calls, guarantees, explained] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [index, run] of runs.entries()) {
    // The step that was to fail may be one that this engine does not run.
    if (run.fail && !(run.fail in run.steps)) continue;
    const predicted = runOf(await predictLike(plan, run), engine);
    const faults = wrongStarts(predictedStarts(predicted), run);
    checks.push({ measure: run.fail ? 'failures' : 'starts', engine, run: index + 1, faults });

    // A guarantee must hold in every run, whichever run's durations it was stated for.
    const order = guaranteedOrder(predicted);
    for (const fault of runs.flatMap((any) => brokenGuarantees(order, any))) guarantees.add(fault);
    if (run.fail) continue;
    for (const fault of callDifferences([...order.keys()], Object.keys(run.steps))) calls.add(fault);
    for (const fault of wrongStarts(earliestStarts(order, run), run)) explained.add(fault);
  }
  return [
    { measure: 'calls', engine, faults: [...calls] },
    { measure: 'guarantees', engine, faults: [...guarantees] },
    { measure: 'explained', engine, faults: [...explained] },
    ...checks,
  ];
}

/** No checks if an engine refused the change or failed by itself: there is then no complete run to compare with. */
export async function checkRuns(folder: string, inputs: Inputs): Promise<Check[]> {
  const recorded = readJson<RecordedRuns>(folder, RUNS_FILE);
  const [opentofu = [], pulumi = []] = ENGINES.map((engine) => recorded[engine].filter(({ fail }) => !fail));
  if (!opentofu[0] || !pulumi[0] || [...opentofu, ...pulumi].some(({ succeeded }) => !succeeded)) return [];

  const plan = await openCase(folder, FURTHER_FILES[inputs]);
  const checks: Check[] = [];
  for (const engine of ENGINES) checks.push(...(await checkEngine(plan, engine, recorded[engine])));
  const faults = divergenceFaults(await predictLike(plan, pulumi[0]), { opentofu, 'pulumi-hcl': pulumi });
  return [...checks, { measure: 'divergences', faults }];
}
