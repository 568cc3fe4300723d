import { expect, test } from 'vitest';
import { finder } from '../../testing/sketches';

const find = finder('deferred-read');

test('a hundred reads are one finding, with their checks undecided', async () => {
  const [finding, ...others] = await find('hazards/many-deferred-reads');
  expect(others).toEqual([]);
  expect(finding.instances).toHaveLength(100);
  expect(finding).toMatchObject({ severity: 'medium', causedBy: ['lab_thing.test'] });
  expect(finding.message).toContain('Conditions on the result are unchecked');
  expect(finding.evidence.join('\n')).toMatch(/undecided for \d+ of 100 instances/);
  expect(finding.evidence.join('\n')).toContain('At most 10 reads run at once');
});

test("a module's depends_on is traced from the pending change to what it replaces", async () => {
  const [finding, ...others] = await find('aws/module-depends-on-deferred-read');
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ severity: 'high', causedBy: ['module.network.aws_vpc.this'] });
  expect(finding.instances).toContain('module.exporter.aws_instance.this');
  expect(finding.message).toContain('6 replacements');
  expect(finding.fixes[0].flags).toEqual(['--drop-depends-on', 'module.exporter']);
});

test('quiet when every data source is read while planning', async () => {
  expect(await find('aws/literal-name-missing-edge')).toEqual([]);
});
