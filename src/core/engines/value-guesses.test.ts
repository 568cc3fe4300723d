import { expect, test } from 'vitest';
import { analyze } from '../describe/analysis';
import { DEFAULT_SETTINGS } from '../model/settings';
import { openFixture } from '../testing/fixtures';

test('a value is asked about once, though one engine replaces its resource and the other updates it', async () => {
  const { model } = await openFixture('aws/vpc-cidr-change', ['plan.json.gz']);
  const { guesses, runs } = analyze(model, { ...DEFAULT_SETTINGS, guesses: { 'same:aws_lb.public:trigger': true } });
  const balancer = model.instances.findIndex(({ address }) => address === 'aws_lb.public');
  expect([runs.opentofu, runs.pulumi].map(({ decisions }) => decisions[balancer]?.action)).toEqual([
    'replace',
    'update',
  ]);
  expect(guesses.map(({ id }) => id).filter((id) => id.includes('dns_name'))).toEqual(['same:aws_lb.public.dns_name']);
});
