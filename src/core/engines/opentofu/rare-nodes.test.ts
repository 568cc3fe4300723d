/** Rules that the random recordings never reach: providers, check blocks and forgets. */
import { expect, test } from 'vitest';
import { predict } from '../../analysis/predict';
import { buildModel } from '../../import/plan';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { orderOf, planOf } from '../../testing/notation';

function orderAfter(lines, alter) {
  const plan = planOf(lines);
  alter(plan, plan.configuration.root_module.resources);
  const run = predict(buildModel([{ kind: 'plan', name: 'plan.json', plan }], {}).model, DEFAULT_SETTINGS).runs
    .opentofu;
  return run.cycle ? 'cycle' : orderOf(run);
}

test('a delete order between two providers gives way when one is configured from the other’s resource', () => {
  const order = orderAfter(['a: edit knob', 'k: edit knob, after a'], (plan, [, k]) => {
    plan.configuration.provider_config = {
      'lab.inner': { expressions: { host: { references: ['lab_thing.a.id', 'lab_thing.a'] } } },
    };
    Object.assign(k, { provider_config_key: 'lab.inner', depends_on: [] });
  });
  expect(order).toBe('-a +a -k +k');
});

test('a read in a check block follows the creates, and not the trailing deletes', () => {
  const order = orderAfter(['a: edit knob, create-first'], (plan) => {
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
])('%s and a forgotten dependent', (_, applyable, expected) => {
  const order = orderAfter(['a: removed', 'b: removed, after a'], (plan) => {
    plan.applyable = applyable;
    plan.resource_changes[1].change.actions = ['forget'];
  });
  expect(order).toBe(expected);
});
