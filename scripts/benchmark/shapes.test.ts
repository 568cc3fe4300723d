import { expect, test } from 'vitest';
import { changesCausedBy } from '../../src/core/analysis/causes';
import { criticalPath } from '../../src/core/analysis/waits';
import { analyze } from '../../src/core/describe/analysis';
import { causeGroups } from '../../src/core/describe/causes';
import { openInvestigation } from '../../src/core/investigation';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings';
import { planOfShape, SHAPES } from './shapes';

test.each(SHAPES)('$title keeps its edges linear and its stack shallow', async ({ blocks, size }) => {
  const plan = planOfShape(blocks(size));
  const { model } = await openInvestigation([{ kind: 'plan', name: 'plan.json', plan }]);
  const analysis = analyze(model, DEFAULT_SETTINGS);
  const count = plan.resource_changes.length;
  for (const run of Object.values(analysis.runs)) {
    expect(run.decisions.filter(({ action }) => action === 'replace')).toHaveLength(count);
    expect(run.steps.reduce((edges, { waits }) => edges + waits.length, 0)).toBeLessThan(12 * count);
    expect(run.steps[criticalPath(run).at(-1)].end).toBe(run.duration);
  }
  expect(causeGroups(analysis)).toHaveLength(1);
  expect(changesCausedBy(analysis, 'opentofu', 0).length).toBeGreaterThanOrEqual(size - 1);
});
