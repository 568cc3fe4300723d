import { expect, test } from 'vitest';
import { finder } from '../../testing/sketches';

const find = finder('cycle');

test('each wait on the loop is explained', async () => {
  const [finding] = await find('graphs/opentofu-1005', { files: ['tfplan'] });
  expect(finding).toMatchObject({ severity: 'high', sides: ['opentofu'] });
  expect(finding.evidence.length).toBeGreaterThan(1);
  for (const line of finding.evidence) expect(line).toMatch(/ waits for .*, because /);
});

test('the fix that it offers breaks the loop', async () => {
  const [{ fixes }] = await find('graphs/opentofu-1005', { files: ['tfplan'] });
  expect(fixes[0].flags).toEqual(['--create-first', 'terraform_data.r3']);
  expect(await find('graphs/opentofu-1005', { files: ['tfplan'], ...fixes[0].settings })).toEqual([]);
});

test('quiet without one', async () => {
  expect(await find('aws/security-group-rename')).toEqual([]);
});
