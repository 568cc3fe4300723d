/** Every recorded run in the fixtures, against the prediction. In a recording each call starts the moment that it can. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { predict } from '../analysis/predict';
import { guarantees } from '../analysis/waits';
import { DEFAULT_SETTINGS } from '../model/settings';
import { FIXTURES, openFixture } from '../testing/fixtures';

const casesWith = (folder, file) =>
  readdirSync(join(FIXTURES, folder)).filter((name) => existsSync(join(FIXTURES, folder, name, file)));
const readJson = (...path) => JSON.parse(readFileSync(join(FIXTURES, ...path), 'utf8'));
const callsOf = (run) => [...run.steps.entries()].filter(([, step]) => step.op !== 'join');
const ENGINES = { opentofu: 'opentofu', pulumi: 'pulumi-hcl' };

function play(model, side, { steps, fail = null }) {
  const durations = Object.fromEntries(
    Object.entries(steps).map(([id, [start, end]]) => [id, Math.max(end - start, 1e-6)]),
  );
  return predict(model, { ...DEFAULT_SETTINGS, parallelism: 100, durations, fail }).runs[side];
}

function brokenGuarantees(run, { steps }) {
  const ran = callsOf(run).filter(([, { id }]) => id in steps);
  return ran.flatMap(([second, later]) =>
    ran.flatMap(([first, earlier]) =>
      guarantees(run, first, second) && steps[earlier.id][1] > steps[later.id][0] ? `${later.id} < ${earlier.id}` : [],
    ),
  );
}

describe.each(casesWith('runs', 'runs.json'))('runs/%s', (name) => {
  const recorded = readJson('runs', name, 'runs.json');
  const open = async (files) => (await openFixture(`runs/${name}`, [...files, '../catalog.json'])).model;

  test.each(Object.entries(ENGINES))('%s makes the recorded calls at the recorded times', async (side, engine) => {
    const model = await open(['plan.json', 'tfplan', 'after-state.json', 'pulumi-state.json']);
    for (const recording of recorded[engine]) {
      const run = play(model, side, recording);
      expect(brokenGuarantees(run, recording)).toEqual([]);
      const started = callsOf(run).filter(([, step]) => step.start !== null);
      const predicted = Object.fromEntries(started.map(([, step]) => [step.id, Math.round(step.start)]));
      const actual = Object.fromEntries(Object.entries(recording.steps).map(([id, [start]]) => [id, start]));
      // A race decides when steps start, and so also which of them start before a failure.
      const isRace = run.steps.some(({ waits }) => waits.some(({ certainty }) => certainty === 'chance'));
      if (isRace && recording.fail) continue;
      const view = (times) => (isRace ? Object.keys(times).toSorted() : times);
      expect(view(predicted)).toEqual(view(actual));
    }
  });
});

describe.each(casesWith('graphs', 'expected.json'))('graphs/%s', (name) => {
  const expected = readJson('graphs', name, 'expected.json');
  const runWith = async (...files) =>
    predict((await openFixture(`graphs/${name}`, ['plan.json', ...files])).model, DEFAULT_SETTINGS).runs.opentofu;
  const closure = (run) =>
    run.cycle
      ? 'cyclic'
      : Object.fromEntries(
          callsOf(run).map(([second, { id }]) => [
            id,
            callsOf(run)
              .flatMap(([first, step]) => (guarantees(run, first, second) ? step.id : []))
              .toSorted(),
          ]),
        );
  const reached = (id) => {
    const seen = new Set(expected.waitsFor[id]);
    for (const step of seen) for (const further of expected.waitsFor[step]) seen.add(further);
    return [...seen].toSorted();
  };
  const truth = expected.cyclic
    ? 'cyclic'
    : Object.fromEntries(Object.keys(expected.waitsFor).map((id) => [id, reached(id)]));

  test('the binary plan gives the engine’s own order', async () => {
    expect(closure(await runWith('tfplan'))).toEqual(truth);
  });

  test.runIf(!expected.cyclic)('so does its graph, and the plan alone invents no cycle', async () => {
    expect(closure(await runWith('graph.dot'))).toEqual(truth);
    expect((await runWith()).cycle).toBeNull();
  });
});
