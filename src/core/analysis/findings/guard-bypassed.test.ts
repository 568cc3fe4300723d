import { expect, test } from 'vitest';
import { finder } from '../../testing/sketches';

const find = finder('guard-bypassed');
const files = ['tfplan', '../catalog.json'];

test('Pulumi deletes a guarded resource that OpenTofu leaves alone', async () => {
  const [finding] = await find('runs/prevent-destroy-condemned', { files });
  expect(finding).toMatchObject({
    severity: 'high',
    instances: ['lab_thing.b'],
    causedBy: ['lab_thing.a'],
    moment: { side: 'pulumi', step: 'delete lab_thing.b' },
  });
  expect(await find('runs/prevent-destroy-condemned', { files, ...finding.fixes[0].settings })).toEqual([]);
});

test('quiet without a guard', async () => {
  expect(await find('runs/unchanged-name')).toEqual([]);
});
