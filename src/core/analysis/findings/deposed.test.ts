import { expect, test } from 'vitest';
import { openFixture } from '../../testing/fixtures';
import { finder, findingsOf } from '../../testing/sketches';

test('the leftover of a failed apply is shown beside the current object', async () => {
  const { model } = await openFixture('aws/failed-apply-name-collision', ['next-plan.json']);
  expect(findingsOf(model).filter(({ kind }) => kind === 'deposed')).toMatchObject([
    {
      instances: [expect.stringMatching(/^aws_ssm_parameter\.config \(deposed \w+\)$/)],
      causedBy: ['aws_ssm_parameter.config'],
      evidence: [expect.stringContaining('the current object stays as it is')],
    },
  ]);
});

test('a planned create-first replacement is no leftover', async () => {
  expect(await finder('deposed')('aws/failed-apply-name-collision')).toEqual([]);
});
