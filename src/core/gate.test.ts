import { expect, it } from 'vitest';
import { analyze } from './describe/analysis';
import { jsonReport } from './describe/reports/json';
import { gatedAnalysis, meets } from './gate';
import { DEFAULT_SETTINGS } from './model/settings';
import { openFixture } from './testing/fixtures';

it('takes an inferred order difference as possible, as the JSON report does', async () => {
  const whole = analyze((await openFixture('aws/count-shift-and-renames')).model, DEFAULT_SETTINGS);
  const analysis = { ...whole, divergences: whole.divergences.filter((one) => one.kind === 'order' && one.inferred) };
  expect(jsonReport(analysis).divergences[0]?.kind).toBe('possible');
  expect(meets(gatedAnalysis(analysis), 'possible')).toBe(true);
  expect(meets(gatedAnalysis(analysis), 'order')).toBe(false);
});
