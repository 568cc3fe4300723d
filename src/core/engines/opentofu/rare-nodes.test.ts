/** Rules that the random recordings never reach: providers, check blocks and forgets. */
import { expect, test } from 'vitest';
import { predict } from '../../analysis/predict';
import { openInvestigation } from '../../investigation';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { orderOf } from '../../testing/notation';
import { sketchedPlan } from '../../testing/sketches';

const REPLACED = { before: { knob: 'old' }, after: { knob: 'new' }, forces: ['knob'] };

async function orderAfter(sketches, alter) {
  const plan = sketchedPlan(sketches);
  alter(plan);
  const { model } = await openInvestigation([{ kind: 'plan', name: 'plan.json', plan }]);
  const run = predict(model, DEFAULT_SETTINGS).runs.opentofu;
  return run.cycle ? 'cycle' : orderOf(run);
}

test('a delete order between two providers gives way when one is configured from the other’s resource', async () => {
  const sketches = { 'lab_thing.a': REPLACED, 'lab_thing.k': { ...REPLACED, dependedOn: ['lab_thing.a'] } };
  const order = await orderAfter(sketches, ({ configuration }) => {
    configuration.provider_config = {
      'lab.inner': { expressions: { host: { references: ['lab_thing.a.id', 'lab_thing.a'] } } },
    };
    configuration.root_module.resources[1].provider_config_key = 'lab.inner';
  });
  expect(order).toBe('-a +a -k +k');
});

test('a read in a check block follows the creates, and not the trailing deletes', async () => {
  const order = await orderAfter({ 'lab_thing.a': { ...REPLACED, createFirst: true } }, (plan) => {
    plan.resource_changes.push({
      address: 'data.lab_lookup.c',
      action_reason: 'read_because_check_nested',
      change: { actions: ['read'] },
    });
  });
  expect(order).toBe('+a -a ?c');
});

test.each([
  ['OpenTofu', undefined, '-a !b'],
  ['Terraform', true, '!b -a'],
])('%s and a forgotten dependent', async (_, applyable, expected) => {
  const sketches = { 'lab_thing.a': { before: {} }, 'lab_thing.b': { before: {}, dependedOn: ['lab_thing.a'] } };
  const order = await orderAfter(sketches, (plan) => {
    plan.applyable = applyable;
    plan.resource_changes[1].change.actions = ['forget'];
  });
  expect(order).toBe(expected);
});
