import { expect, test } from 'vitest';
import { factsOf, replaced, unchanged } from '../../testing/model-facts';

test.each([
  [['delete', 'create'], { action: 'replace', createFirst: false }],
  [['create', 'delete'], { action: 'replace', createFirst: true }],
  [['forget', 'create'], { action: 'replace', rawActions: ['forget', 'create'] }],
  [['teleport'], { action: 'other', rawActions: ['teleport'] }],
])('the actions %j are %o', async (actions, expected) => {
  const facts = await factsOf({ 'a.x': replaced('x-1', { change: { actions } }) });
  expect(facts.planned('a.x')).toMatchObject(expected);
  expect(facts.model.warnings).toHaveLength(expected.action === 'other' ? 1 : 0);
});

test('a create of what was deleted outside has vanished', async () => {
  const edit = (plan) => (plan.resource_drift = [{ address: 'a.gone', change: { actions: ['delete'] } }]);
  const facts = await factsOf({ 'a.gone': { after: {} }, 'a.new': { after: {} } }, { edit });
  expect([facts.edit('a.gone').presence, facts.edit('a.new').presence]).toEqual(['vanished', 'added']);
});

test('an old plan gives no reason for a replacement, but its state shows the taint', async () => {
  const edit = (plan) => (plan.prior_state.values.root_module.resources[0].tainted = true);
  expect((await factsOf({ 'a.x': replaced('x-1') }, { edit })).edit('a.x').replace).toBe('tainted');
});

test('a resource that only the state lists shows a targeted plan, under its full address', async () => {
  const module = { address: 'module.m', resources: [{ address: 'a.y', index: 'k', values: {} }] };
  const edit = (plan) => (plan.prior_state.values.root_module.child_modules = [module]);
  const { model } = await factsOf({ 'a.x': unchanged('x-1') }, { edit });
  expect([...model.unlisted].map((id) => model.instances[id].address)).toEqual(['module.m.a.y["k"]']);
  expect(model.plan.targeted).toBe(true);
});

test('a replace path into a sensitive map is not kept', async () => {
  const change = {
    replace_paths: [
      ['rule', 0, 'port'],
      ['env', 'KEY'],
    ],
  };
  const { model } = await factsOf({ 'a.x': replaced('x-1', { sensitive: ['env'], change }) });
  expect(model.replacePaths).toEqual({ a: ['rule.port'] });
});
