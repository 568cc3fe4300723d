import { expect, test } from 'vitest';
import { analyze } from '../describe/analysis';
import type { PlanJson } from '../input/plan-json';
import { openInvestigation } from '../investigation';
import { DEFAULT_SETTINGS } from '../model/settings';
import { sketchedPlan } from '../testing/sketches';

const expressionsOf = (plan: PlanJson) => plan.configuration!.root_module!.resources![1]!.expressions!;

test.each<[string, string, (plan: PlanJson) => unknown]>([
  ['every reference', 'known', () => {}],
  ['no configuration', 'assumed', (plan) => delete plan.configuration],
  ['a local', 'assumed', (plan) => (expressionsOf(plan)['rule'] = { references: ['local.rule'] })],
  ['a dynamic block', 'assumed', (plan) => delete expressionsOf(plan)['rule']],
  ['a condition', 'assumed', (plan) => (plan.checks = [{ address: { kind: 'resource', to_display: 'a.y' } }])],
])('with %s in plan JSON, the order of new resources is %s', async (_, basis, alter) => {
  const plan = sketchedPlan({ 'a.x': { after: {} }, 'a.y': { after: { rule: [{ port: 1 }] } } });
  alter(plan);
  const { model } = await openInvestigation([{ kind: 'plan', name: 'plan.json', plan }]);
  expect(analyze(model, DEFAULT_SETTINGS).verdict.basis).toBe(basis);
});
