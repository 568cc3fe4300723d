import { expect, test } from 'vitest';
import { openFixture } from '../../testing/fixtures';

test.each(['tfplan', 'graph.dot', 'after-state.json', 'pulumi-state.json'])(
  '%s of another plan is set aside',
  async (file) => {
    const own = await openFixture('runs/same-value-cbd', ['plan.json', file]);
    expect(own.model.warnings).toEqual([]);
    const { model } = await openFixture('runs/same-value-cbd', [
      'plan.json',
      `../../aws/failed-apply-name-collision/${file}`,
    ]);
    expect(model.files[1].unused).toContain('belongs to a different plan');
    expect(model.warnings).toHaveLength(1);
  },
);

test.each(['tfplan', 'graph.dot'])('so is %s of the same resources replaced in the other order', async (file) => {
  const { model } = await openFixture('runs/same-value-dbr', ['plan.json', `../same-value-cbd/${file}`]);
  expect(model.files[1].unused).toContain('lab_thing.a');
});

test('a state after a failed apply is evidence only for the steps that completed', async () => {
  const { model } = await openFixture('aws/failed-apply-name-collision', ['plan.json', 'after-state.json']);
  const observed = (address) => model.instances.find((instance) => instance.address === address).observed;
  expect(model.afterState.partial).toBe(true);
  expect(model.warnings[0]).toContain('partial apply');
  expect([observed('aws_security_group.proxy'), observed('aws_ssm_parameter.config')]).toEqual([
    'not-applied',
    'changed',
  ]);
});

test('a reference behind a local is recovered from the plan alone, and marked as inferred', async () => {
  const originsOf = async (...files) => {
    const { model } = await openFixture('runs/same-value-local', ['plan.json', ...files]);
    return model.instances[1].arguments.flatMap(({ origins }) =>
      origins.map(({ attribute, inferred }) => ({ attribute, inferred })),
    );
  };
  expect(await originsOf()).toEqual([{ attribute: 'token', inferred: true }]);
  expect(await originsOf('tfplan')).toEqual([{ attribute: 'token', inferred: undefined }]);
});
