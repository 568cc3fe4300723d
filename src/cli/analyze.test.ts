import { expect, it } from 'vitest';
import { analyze, DEFAULT_SETTINGS } from '../core/api';
import { jsonReport } from '../core/describe/reports/json';
import { openFixture } from '../core/testing/fixtures';
import { meets } from './analyze';

it('takes an inferred order difference as possible, as the JSON report does', async () => {
  const whole = analyze((await openFixture('aws/count-shift-and-renames')).model, DEFAULT_SETTINGS);
  const analysis = { ...whole, divergences: whole.divergences.filter((one) => one.kind === 'order' && one.inferred) };
  expect(jsonReport(analysis).divergences[0]?.kind).toBe('possible');
  expect(meets(analysis, 'possible')).toBe(true);
  expect(meets(analysis, 'order')).toBe(false);
});
