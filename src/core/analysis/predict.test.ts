import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze } from '../describe/analysis';
import { jsonReport } from '../describe/reports/json';
import { Assumptions } from '../engines/assumptions';
import { planChange } from '../engines/opentofu/planner';
import { withPulumiState } from '../engines/pulumi/state';
import { findInstances, nameOf, plannedOf } from '../model/lookup';
import { DEFAULT_SETTINGS } from '../model/settings';
import { FIXTURES, openFixture } from '../testing/fixtures';
import { parseNotation, planNotation } from '../testing/notation';
import { compareOrders } from './compare/orders';
import { decide, predict } from './predict';
import { resultsOf } from './results';

const FOUNDING = ['a: edit knob, create-first', 'b: parent = a.token'];
const predicted = (model, settings = {}) => predict(model, { ...DEFAULT_SETTINGS, ...settings });

function actionsIn(model, decisionOf) {
  const all = model.instances.map((_, id) => [nameOf(model, id), decisionOf(id)?.action ?? 'none']);
  return Object.fromEntries(all.filter(([, action]) => action !== 'none' && action !== 'no-op'));
}

function deepFreeze(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value) || ArrayBuffer.isView(value)) return;
  Object.freeze(value);
  Object.values(value).forEach(deepFreeze);
}

const RECORDED = readdirSync(`${FIXTURES}/runs`).filter((name) => existsSync(`${FIXTURES}/runs/${name}/tfplan`));

describe('on every recorded change', () => {
  const opened = async (name) => (await openFixture(`runs/${name}`, ['plan.json', 'tfplan', '../catalog.json'])).model;

  test('our planner, given only the edits, replaces what the real plan does', async () => {
    const replaced = (model) =>
      [...model.planned.keys()]
        .filter((id) => plannedOf(model, id).action === 'replace')
        .map((id) => nameOf(model, id));
    const missed = [];
    for (const name of RECORDED) {
      const model = await opened(name);
      const ours = planChange({ ...model, planned: new Map() }, model.change, new Assumptions({}));
      if (replaced(ours).sort().join() !== replaced(model).sort().join()) missed.push(name);
    }
    // There a block that holds a forcing argument is removed, and only the provider knows that to be an update.
    expect(missed).toEqual(['rich-020']);
  });

  test('deciding without a schedule gives the actions of the timed run', async () => {
    const missed = [];
    for (const name of RECORDED) {
      const model = await opened(name);
      const { pulumi } = decide(model, 'pulumi-hcl', new Assumptions({}));
      const { decisions } = predicted(model).runs.pulumi;
      const [untimed, timed] = [actionsIn(model, (id) => pulumi.get(id)), actionsIn(model, (id) => decisions[id])];
      if (JSON.stringify(untimed) !== JSON.stringify(timed)) missed.push(name);
    }
    expect(missed).toEqual([]);
  });
});

test('Pulumi decides from the stack and the change, with nothing planned', () => {
  const { model, change } = parseNotation(['a: edit knob', 'b: parent = a.label', 'c: peer = b.id']);
  const unplanned = withPulumiState({ ...model, change }, new Map());
  const { pulumi } = decide(unplanned, 'pulumi-hcl', new Assumptions({}));
  expect(actionsIn(model, (id) => pulumi.get(id))).toEqual({
    'lab_thing.a': 'replace',
    'lab_thing.b': 'replace',
    'lab_thing.c': 'update',
  });
});

test('deciding touches only what the change reaches', () => {
  const model = planNotation([...FOUNDING, ...Array.from({ length: 50 }, (_, index) => `idle${index}`)]);
  const { opentofu, pulumi } = decide(model, 'pulumi-hcl', new Assumptions({}));
  expect([[...opentofu.keys()], [...pulumi.keys()]]).toEqual([
    [0, 1],
    [0, 1],
  ]);
});

describe('a stage', () => {
  test('is reused unless something that it reads has changed', async () => {
    const { model } = await openFixture('aws/instance-ami-same-zone');
    const { runs, asked } = predicted(model);
    expect(predicted(model).runs.pulumi).toBe(runs.pulumi);
    expect(predicted(model, { engine: 'pulumi-native' }).runs.opentofu).toBe(runs.opentofu);
    expect(predicted(model, { guesses: { unasked: true } }).runs.pulumi).toBe(runs.pulumi);

    const [id, { answer }] = [...asked].find(([key]) => key.endsWith('availability_zone'));
    const flipped = predicted(model, { guesses: { [id]: !answer } }).runs;
    expect(flipped.opentofu.steps).toBe(runs.opentofu.steps);
    const [volume] = findInstances(model, 'aws_ebs_volume.store');
    expect([runs, flipped].map(({ pulumi }) => pulumi.decisions[volume].action)).toEqual(['none', 'replace']);
  });

  test('keeps the real plan through any number of experiments', async () => {
    const { model } = await openFixture('aws/instance-ami-same-zone');
    const real = resultsOf(model, DEFAULT_SETTINGS).consequences();
    for (const parallelism of [1, 2, 3, 4]) {
      const { effects } = resultsOf(model, { ...DEFAULT_SETTINGS, parallelism }).experiment();
      expect(effects.pulumi.real.consequences).toBe(real.pulumi);
    }
  });

  test('changes neither the model nor an earlier result', async () => {
    const { model } = await openFixture('aws/failed-apply-name-collision', ['plan.json', 'tfplan', 'apply.jsonl']);
    deepFreeze(model);
    deepFreeze(predicted(model).runs);
    const report = (settings) => jsonReport(analyze(model, { ...DEFAULT_SETTINGS, ...settings }));
    const first = report({});
    report({ replace: [nameOf(model, 0)], fail: first.engines.opentofu.steps[0].id });
    expect(report({})).toEqual(first);
    // A guess that nothing asks makes new results from the same runs.
    expect(report({ guesses: { unasked: true } })).toEqual(first);
  });
});

test('the orders of different plans are compared by address', () => {
  const [one, other] = [
    ['x: new', ...FOUNDING],
    ['a: edit knob', 'b: parent = a.token', 'y: new'],
  ].map((lines) => predicted(planNotation(lines)).runs.opentofu);
  expect(compareOrders(one, other).map(({ first, second }) => [first.id, second.id].sort())).toContainEqual([
    'create lab_thing.a',
    'delete lab_thing.a',
  ]);
});
