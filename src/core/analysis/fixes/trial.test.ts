import { expect, test } from 'vitest';
import { analyze } from '../../describe/analysis';
import { flagsOf, parseEdit } from '../../model/edit-flags';
import { DEFAULT_SETTINGS, withEdits } from '../../model/settings';
import { openFixture } from '../../testing/fixtures';
import { finder, kept } from '../../testing/sketches';

async function offered(folder, files) {
  const { model } = await openFixture(folder, files);
  const real = analyze(model, DEFAULT_SETTINGS);
  const fixes = [...real.findings, ...real.outcomes].flatMap((claim) =>
    real.fixesFor(claim.id).map((fix) => ({ ...fix, claim })),
  );
  return { real, fixes, tried: ({ edits }) => analyze(model, withEdits(DEFAULT_SETTINGS, edits)) };
}

const lostIn = ({ consequences }) =>
  Object.entries(consequences).flatMap(([side, { dataLost }]) => dataLost.map(({ instance }) => `${side} ${instance}`));

test.each([
  'aws/instance-ami-same-zone',
  'aws/dynamodb-new-local-index',
  'aws/failed-apply-name-collision',
  'aws/literal-name-missing-edge',
  'aws/module-depends-on-deferred-read',
  'aws/security-group-rename',
  'reports/policy-renamed',
])('every fix on %s removes its claim, loses no further data, and is what its flags say', async (folder) => {
  const { real, fixes, tried } = await offered(folder);
  expect(fixes.length).toBeGreaterThan(0);
  for (const fix of fixes) {
    const after = tried(fix);
    expect([...after.findings, ...after.outcomes].map(({ id }) => id)).not.toContain(fix.claim.id);
    expect(lostIn(real)).toEqual(expect.arrayContaining(lostIn(after)));
    expect(fix.edits.map((edit) => parseEdit(edit.kind, flagsOf(edit)[1]))).toEqual(fix.edits);
    expect(after.experiment.changes.flatMap(({ hcl }) => hcl?.split('\n') ?? [])).toEqual(
      expect.arrayContaining(fix.hcl.split('\n').filter(Boolean)),
    );
  }
});

test('ignoring the zone keeps the volumes on both engines', async () => {
  const { fixes, tried } = await offered('aws/instance-ami-same-zone');
  expect(fixes[0].hcl).toContain('ignore_changes = [availability_zone]');
  expect(lostIn(tried(fixes[0]))).toEqual([]);
});

test.each([
  ['aws/instance-ami-same-zone', /aws_ebs_volume[^}]*create_before_destroy/],
  ['reports/grant-inherits-create-first', /attachment[^}]*create_before_destroy/],
  ['reports/database-role-association', /role_association[^}]*ignore_changes/],
])('%s is not offered what would not help', async (folder, useless) => {
  const { fixes } = await offered(folder, ['plan.json', 'tfplan']);
  expect(fixes.length).toBeGreaterThan(0);
  for (const { hcl } of fixes) expect(hcl).not.toMatch(useless);
});

test('a block in someone else’s module is said to be', async () => {
  const { model } = await openFixture('reports/volume-replaced-create-first');
  const blocks = model.blocks.map((block) => (block.kind === 'module' ? { ...block, isRemote: true } : block));
  const textOn = (one) => {
    const { findings, fixesFor } = analyze(one, DEFAULT_SETTINGS);
    return fixesFor(findings[0].id)[0].text;
  };
  expect(textOn({ ...model, blocks })).toContain('module.service, which is someone else’s module');
  expect(textOn(model)).not.toContain('someone else');
});

test('a reference is swapped within its expression, and a literal as a whole', async () => {
  const zone = { availability_zone: 'eu-west-1a' };
  const [loss] = await finder('data-loss')({
    'aws_subnet.app': kept(zone, { computed: { id: 'subnet-1' } }),
    'aws_instance.web': {
      before: { ami: 'ami-1' },
      after: { ami: 'ami-2' },
      computed: zone,
      forces: ['ami'],
      dependedOn: ['aws_subnet.app'],
    },
    'aws_ebs_volume.data': {
      before: zone,
      after: {},
      unknown: ['availability_zone'],
      forces: ['availability_zone'],
      reads: { availability_zone: 'aws_instance.web.availability_zone' },
    },
  });
  expect(loss.fixes[0].text).toMatch(/^Take availability_zone .* from aws_subnet.app. .* only the reference/);

  const { fixes } = await offered('aws/literal-name-missing-edge');
  expect(fixes.find(({ edits }) => edits[0].kind === 'read-from').text).not.toContain('only the reference');
});
