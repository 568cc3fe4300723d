import { expect, test } from 'vitest';
import { analyze } from '../../describe/analysis';
import { openInvestigation } from '../../investigation';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { openFixture } from '../../testing/fixtures';
import { orderOf } from '../../testing/notation';
import { sketchedPlan } from '../../testing/sketches';

const analyzed = async (...files: string[]) =>
  analyze((await openFixture('local/actions', files)).model, DEFAULT_SETTINGS);

test('an action before a create delays the delete too, and waits for what it reads', async () => {
  const { runs, verdict } = await analyzed('plan.json', 'main.tf');
  expect(orderOf(runs.opentofu)).toBe('-other +other *migrate -db +db');
  expect(runs.pulumi.caveats.map(({ kind }) => kind)).toEqual(['actions']);
  expect(verdict.tone).toBe('unsupported');
});

test('plan JSON alone does not show what an action reads, and says so', async () => {
  expect((await analyzed('plan.json')).uncertainties.map(({ id }) => id)).toContain('hidden-actions');
});

test('a plan made with -invoke has that one step', async () => {
  const { runs, model } = await analyzed('invoke.json');
  expect([orderOf(runs.opentofu), orderOf(runs.pulumi), model.plan?.targeted]).toEqual(['*migrate', '', false]);
});

test.each(['apply.txt', 'apply.jsonl'])('%s shows the action running', async (log) => {
  const { model } = await openFixture('local/actions', ['plan.json', log]);
  const ops = model.recordings.opentofu?.operations.map(({ op }) => op);
  expect(ops).toEqual(['delete', 'create', 'invoke', 'delete', 'create']);
});

test('actions after a create run as they are listed, and each run of one action is a step', async () => {
  const plan = sketchedPlan({ 'lab_thing.a': { after: {} } });
  plan.action_invocations = [2, 0, 1].map((index) => ({
    address: `action.lab_call.${index === 1 ? 'check' : 'notify'}`,
    lifecycle_action_trigger: {
      triggering_resource_address: 'lab_thing.a',
      action_trigger_event: 'AfterCreate',
      actions_list_index: index,
    },
  }));
  const { model } = await openInvestigation([{ kind: 'plan', name: 'plan.json', plan }]);
  expect(orderOf(analyze(model, DEFAULT_SETTINGS).runs.opentofu)).toBe('+a *notify *check *notify (invocation 2)');
});
