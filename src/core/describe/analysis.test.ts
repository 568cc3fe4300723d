import { describe, expect, test } from 'vitest';
import { changesCausedBy } from '../analysis/causes';
import { dependencyEdges } from '../analysis/edges';
import { criticalPath } from '../analysis/waits';
import { findInstances } from '../model/lookup';
import { DEFAULT_SETTINGS } from '../model/settings';
import { openFixture } from '../testing/fixtures';
import { analyzeNotation, orderOf } from '../testing/notation';
import { kept, sketchedModel } from '../testing/sketches';
import { analyze } from './analysis';
import { causeGroups, explainDecision } from './causes';
import { explainCycle } from './waits';

async function analyzed(folder, files, settings) {
  return analyze((await openFixture(folder, files)).model, { ...DEFAULT_SETTINGS, ...settings });
}
const orders = ({ runs }) => [orderOf(runs.opentofu), orderOf(runs.pulumi)];
const addresses = ({ model }, ids) => ids.map((id) => model.instances[id].address).toSorted();
const diverging = (analysis, kind) =>
  addresses(
    analysis,
    analysis.divergences.flatMap((one) => (one.kind === kind ? one.instances : [])),
  );

describe('the basis of a prediction', () => {
  test('is a labelled guess from the plan alone, which can be flipped', async () => {
    const guessed = await analyzed('runs/same-value-cbd');
    expect(orders(guessed)).toEqual(['-b +a +b -a', '+a -a']);
    expect(guessed.verdict).toMatchObject({
      basis: 'assumed',
      sentence: expect.stringContaining('if token of lab_thing.a keeps its value'),
    });
    const flipped = await analyzed('runs/same-value-cbd', undefined, { guesses: { [guessed.guesses[0].id]: false } });
    expect(orders(flipped)[1]).toBe('+a -b +b -a');
    expect([diverging(flipped, 'outcome'), diverging(flipped, 'possible')]).toEqual([[], ['lab_thing.b']]);
  });

  test.each([
    ['../catalog.json', 'known'],
    ['after-state.json', 'observed'],
  ])('with %s is %s', async (file, basis) => {
    const { divergences, guesses } = await analyzed('runs/same-value-cbd', ['plan.json', file]);
    expect(divergences).toMatchObject([{ kind: 'outcome', basis }]);
    expect(guesses).toEqual([]);
  });

  async function withoutCatalog(more) {
    const model = await sketchedModel({
      'lab_thing.a': {
        before: { label: 'thing-a', knob: 'old' },
        after: { label: 'thing-a', knob: 'new' },
        computed: { id: 'a-4711' },
        forces: ['knob'],
      },
      'lab_thing.b': kept({ parent: 'thing-a' }, { reads: { parent: 'lab_thing.a.label' } }),
      ...more,
    });
    return analyze(model, DEFAULT_SETTINGS);
  }

  test('never implies agreement for a type that nothing describes', async () => {
    const analysis = await withoutCatalog({});
    expect([analysis.verdict.tone, diverging(analysis, 'possible')]).toEqual(['possible', ['lab_thing.b']]);
  });

  test('learns a forcing argument from the plan itself', async () => {
    const analysis = await withoutCatalog({
      'lab_thing.c': {
        before: { parent: 'a-4711' },
        after: {},
        unknown: ['parent'],
        reads: { parent: 'lab_thing.a.id' },
        forces: ['parent'],
      },
    });
    expect(diverging(analysis, 'outcome')).toEqual(['lab_thing.b']);
  });

  test('highlights nothing when the engines agree', async () => {
    expect(await analyzed('runs/same-value-dbr')).toMatchObject({ verdict: { tone: 'agree' }, divergences: [] });
  });

  test('says why terraform_data diverges even delete-first', async () => {
    const { divergences } = await analyzed('runs/builtin-same-value-dbr');
    expect(divergences[0].sentence).toContain('Pulumi never destroys terraform_data along with its dependency');
  });
});

describe('on the AWS provider', () => {
  test('an image bump destroys the two volumes on OpenTofu only', async () => {
    const analysis = await analyzed('aws/instance-ami-same-zone', ['plan.json', 'after-state.json']);
    expect(diverging(analysis, 'outcome')).toEqual(['aws_ebs_volume.store["data"]', 'aws_ebs_volume.store["wal"]']);
    expect(diverging(analysis, 'possible')).toEqual([]);
  });

  test('the plan alone shows that Pulumi also destroys the audit log and the items', async () => {
    expect(diverging(await analyzed('aws/dynamodb-new-local-index'), 'outcome')).toEqual([
      'aws_cloudwatch_log_group.audit',
      'aws_cloudwatch_log_stream.audit',
      'aws_dynamodb_table_item.setting["currency"]',
      'aws_dynamodb_table_item.setting["order-limit"]',
    ]);
  });

  test('one tag is traced through a deferred read to six replacements', async () => {
    const analysis = await analyzed('aws/module-depends-on-deferred-read');
    const [instance] = findInstances(analysis.model, 'module.exporter.aws_instance.this');
    const { chain, roots } = explainDecision(analysis, 'opentofu', instance);
    expect(addresses(analysis, roots)).toEqual(['module.network.aws_vpc.this']);
    expect(chain[0].text).toMatch(/^tags\..* changed/);
    expect(chain[1].text).toContain('module.exporter has a depends_on');
    expect(chain.at(-1).text).toMatch(/^subnet_id reads .*known after apply.*forces replacement/);
    expect(changesCausedBy(analysis, 'opentofu', roots[0])).toContain(instance);
    expect(causeGroups(analysis).map(({ summary }) => summary)).toEqual([
      '1 edit → 6 replacements, 2 updates, 4 deferred reads',
    ]);
  });
});

describe('experiments', () => {
  test.each(['same-value', 'new-value', 'holder-updates'])(
    'switching create-first turns %s into its counterpart',
    async (name) => {
      const [cbd, dbr] = [`runs/${name}-cbd`, `runs/${name}-dbr`];
      expect(orders(await analyzed(cbd, undefined, { deleteFirst: ['lab_thing.a'] }))).toEqual(
        orders(await analyzed(dbr)),
      );
      expect(orders(await analyzed(dbr, undefined, { createFirst: ['lab_thing.a'] }))).toEqual(
        orders(await analyzed(cbd)),
      );
    },
  );

  test('create-first spreads to dependencies, which cannot switch it off', () => {
    expect(orders(analyzeNotation(['a: edit knob', 'b: parent = a.id'], { createFirst: ['lab_thing.b'] }))).toEqual([
      '+a +b -b -a',
      '+a +b -b -a',
    ]);
    const { experiment } = analyzeNotation(['a: edit knob', 'b: parent = a.id, create-first'], {
      deleteFirst: ['lab_thing.a'],
    });
    expect(experiment.changes[0].text).toContain('inherits it from lab_thing.b');
    expect(experiment.effects.opentofu.tried).toEqual(experiment.effects.opentofu.real);
  });

  test('a requested replacement ripples as an edit would', () => {
    const rest = ['b: parent = a.id', 'c: peer = b.id', 'd: parent = a.label'];
    const requested = analyzeNotation(['a:', ...rest], { replace: ['lab_thing.a'] });
    expect(orders(requested)).toEqual(orders(analyzeNotation(['a: edit knob', ...rest])));
    expect(requested.experiment.effects.opentofu).toMatchObject({
      real: '0 replacements, no loss found',
      tried: '2 replacements, no loss found',
    });
  });
});

test('an edge carries a replacement only on the engine that makes it', () => {
  const edges = dependencyEdges(analyzeNotation(['a: edit knob, create-first', 'b: parent = a.token', 'c: after a']));
  expect(edges).toMatchObject([
    { dependent: 1, kind: 'value', attribute: 'token', cascade: ['opentofu'] },
    { dependent: 2, kind: 'ordering', cascade: [] },
  ]);
});

test('the critical path leaves out what has slack', () => {
  const run = analyzeNotation(['a: edit knob', 'b: parent = a.id', 'c: edit note']).runs.opentofu;
  expect(criticalPath(run).map((step) => run.steps[step].id.replace('lab_thing.', ''))).toEqual([
    'delete b',
    'delete a',
    'create a',
    'create b',
  ]);
});

test('a cycle has a reason for each edge, and no step starts', async () => {
  const run = (await analyzed('graphs/opentofu-1002', ['plan.json', 'tfplan'])).runs.opentofu;
  const edges = explainCycle(run);
  expect(edges.map(({ waitsFor }) => waitsFor)).toEqual([...edges.slice(1), edges[0]].map(({ step }) => step));
  expect(edges.every(({ why }) => why.length > 20)).toBe(true);
  expect(run.steps.every(({ start }) => start === null)).toBe(true);
});
