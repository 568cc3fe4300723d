import { describe, expect, test } from 'vitest';
import { openPlan } from '../..';
import { compare } from '../../comparison';
import { chooseDocuments } from '../../input/choose';
import { readFiles } from '../../input/read';
import { openInvestigation } from '../../investigation';
import { EMPTY_NOTEBOOK } from '../../model/notebook';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { encodeSaved } from '../../saved/encode';
import { redact } from '../../saved/redact';
import { openFixture } from '../../testing/fixtures';
import { UNKNOWN } from './values';

const TYPES = {
  table: 'aws:dynamodb/table:Table',
  logs: 'aws:cloudwatch/logGroup:LogGroup',
  group: 'aws:ec2/securityGroup:SecurityGroup',
  key: 'aws:kms/key:Key',
  db: 'aws:rds/instance:Instance',
  site: 'azure-native:web:WebApp',
  plan: 'azure-native:web:AppServicePlan',
  cluster: 'acme:index/cluster:Cluster',
  k8s: 'pulumi:providers:kubernetes',
  config: 'kubernetes:core/v1:ConfigMap',
};
const urn = (name) => `urn:pulumi:dev::shop::${TYPES[name.replace(/\d$/, '')]}::${name}`;

/** `reads` maps an input to the resource that it reads. */
function record(name, inputs, { reads = {}, outputs, ...options } = {}) {
  const propertyDependencies = Object.fromEntries(Object.entries(reads).map(([input, other]) => [input, [urn(other)]]));
  const dependencies = Object.values(reads).map(urn);
  const type = TYPES[name.replace(/\d$/, '')];
  const saved = {
    urn: urn(name),
    type,
    custom: true,
    id: `${name}-0a1b2c3d4e`,
    sourcePosition: 'project:///index.ts#1,1',
  };
  return { ...saved, inputs, outputs: { ...inputs, ...outputs }, dependencies, propertyDependencies, ...options };
}

const step = (op, old, changed = {}, rest = {}) => ({
  op,
  urn: old.urn,
  oldState: old,
  newState: { ...old, id: undefined, outputs: undefined, inputs: { ...old.inputs, ...changed } },
  ...rest,
});
const replaced = (old, changed, order, replaceReasons = Object.keys(changed)) => ({
  ...step('replace', old, changed, { replaceReasons }),
  oldState: { ...old, [order]: true },
});
const previewFile = (steps) => ({ name: 'preview.json', content: JSON.stringify({ steps, changeSummary: {} }) });
const exportFile = (resources) => ({
  name: 'stack.json',
  content: JSON.stringify({ version: 3, deployment: { resources } }),
});
const analysed = async (files, options) => (await openPlan(files)).analyze(options);
const stepsOf = (report) =>
  report
    .json()
    .engines['pulumi-native'].steps.flatMap(({ op, urn: of }) =>
      op === 'join' ? [] : `${op} ${of.split('::').at(-1)}`,
    );

const table = record('table', { name: 'orders', hashKey: 'id' });
const logs = record('logs', { name: '/audit/orders' }, { reads: { name: 'table' } });
const CONDEMNING = [replaced(table, { hashKey: 'pk' }, 'pendingReplacement'), replaced(logs, {}, 'pendingReplacement')];

describe('an SDK program', () => {
  test('an input that has its resource destroyed along with another forces a replacement on OpenTofu too', async () => {
    const plan = record('plan', { kind: 'linux' });
    const site = record('site', { serverFarmId: plan.id }, { reads: { serverFarmId: 'plan' } });
    const steps = [
      replaced(plan, { kind: 'windows' }, 'pendingReplacement'),
      replaced(site, { serverFarmId: UNKNOWN }, 'pendingReplacement', []),
    ];
    const { engines } = (await analysed([previewFile(steps)])).json();
    expect(engines.opentofu.steps.flatMap(({ op }) => (op === 'join' ? [] : op)).sort()).toEqual([
      'create',
      'create',
      'delete',
      'delete',
    ]);
  });
  test('is told in its own words, with options for fixes', async () => {
    const report = await analysed([previewFile(CONDEMNING)]);
    const text = report.text().replace(/\s+/g, ' ');
    expect(report.headline).toMatch(
      /^Pulumi destroys table \(aws:dynamodb:Table\) and logs \(aws:cloudwatch:LogGroup\)/,
    );
    expect(text).toContain('hashKey changed, which forces replacement');
    expect(text).toContain('{ ignoreChanges: ["name"] }');
    expect(text).toContain('OpenTofu (as plain HCL)');
    expect(text).not.toMatch(/tofu (show|plan)|create_before_destroy|prevent_destroy|hash_key|aws_dynamodb_table/);
  });

  test('can be asked about by name, by URN and by address', async () => {
    const report = await analysed([previewFile(CONDEMNING)]);
    for (const name of ['logs', urn('logs'), 'aws_cloudwatch_log_group.logs'])
      expect(report.why(name).replace(/\s+/g, ' ')).toContain('destroyed along with table');
  });

  test('is not held to what only OpenTofu would lose', async () => {
    const report = compare(
      await openFixture('aws/instance-ami-same-zone', ['pulumi-preview.json.gz', 'pulumi-state.json.gz']),
      {},
    ).json();
    expect(report.consequences.opentofu.dataLost).toHaveLength(2);
    expect(report.findings[0]).toMatchObject({ kind: 'data-loss', severity: 'medium', basis: 'assumed' });
    expect(report.headline.message).toMatch(
      /^aws_ebs_volume\.store loses its contents only if availability_zone .* changes/,
    );
    expect(report.unlikely).toMatchObject(
      Array.from({ length: 2 }, () => ({
        previewed: 'replace',
        actual: 'none',
        message: expect.stringContaining('if aws_instance.server.availability_zone keeps its value'),
      })),
    );
  });

  test('an explicit name collides unless it is destroyed first, and an automatic one does not', async () => {
    const findingsFor = async (name) =>
      (
        await analysed([
          previewFile([replaced(record('group', { name, description: 'a' }), { description: 'b' }, 'delete')]),
        ])
      ).json().findings;
    const [{ kind, fixes }] = await findingsFor('web');
    expect([kind, fixes.at(-1).hcl]).toEqual(['name-collision', expect.stringContaining('deleteBeforeReplace: true')]);
    expect(await findingsFor('group-1a2b3c4')).toEqual([]);
  });

  test('a type that no table knows still has its cause and order', async () => {
    const plan = record('plan', { kind: 'a' });
    const site = record('site', { serverFarmId: plan.id }, { reads: { serverFarmId: 'plan' } });
    const steps = [
      replaced(plan, { kind: 'b' }, 'pendingReplacement'),
      replaced(site, { serverFarmId: UNKNOWN }, 'pendingReplacement', []),
    ];
    const report = await analysed([previewFile(steps)]);
    expect(stepsOf(report)).toEqual(['delete site', 'delete plan', 'create plan', 'create site']);
    expect(report.why('site').replace(/\s+/g, ' ')).toContain('serverFarmId forces replacement and reads plan.id');
  });
});

test('an unknown that has lost its dependency still follows it', async () => {
  const key = record('key', { multiRegion: false }, { outputs: { arn: 'arn:aws:kms:key/7f3a9c21' } });
  const db = record('db', { kmsKeyId: key.outputs.arn, skipFinalSnapshot: true }, { reads: { kmsKeyId: 'key' } });
  const loose = replaced(db, { kmsKeyId: UNKNOWN }, 'delete');
  Object.assign(loose.newState, { dependencies: [], propertyDependencies: {} });
  const report = await analysed([previewFile([replaced(key, { multiRegion: true }, 'delete'), loose])]);
  expect(report.json().consequences['pulumi-native'].dataLost).toContain('aws_rds_instance.db');
});

describe('options and state', () => {
  const removed = (old) => ({ op: 'delete', urn: old.urn, oldState: old });
  const endingOf = async (files) => (await analysed(files)).json().consequences['pulumi-native'];

  test('retainOnDelete loses nothing, and is offered where data would be lost', async () => {
    expect((await endingOf([previewFile([removed({ ...table, retainOnDelete: true })])])).dataLost).toEqual([]);
    const [{ fixes }] = (await analysed([previewFile([removed(table)])])).json().findings;
    expect(fixes[0].hcl).toContain('{ retainOnDelete: true }');
  });

  test('protect fails the delete', async () => {
    expect(await endingOf([previewFile([removed({ ...table, protect: true })])])).toMatchObject({
      failsAt: ['delete aws_dynamodb_table.table'],
      dataLost: [],
    });
  });

  test('an alias and an import take no step, and a rename without an alias is offered one', async () => {
    const renamed = { ...table, urn: urn('table2') };
    const steps = [
      { ...step('same', renamed), oldState: table },
      { op: 'import', urn: logs.urn, newState: record('logs', { name: 'a' }) },
    ];
    expect(stepsOf(await analysed([previewFile(steps)]))).toEqual([]);
    const { findings } = (
      await analysed([previewFile([{ op: 'create', urn: renamed.urn, newState: renamed }, removed(table)])])
    ).json();
    expect(findings.find(({ kind }) => kind === 'same-object-twice').fixes[0].hcl).toContain(
      'aliases: [{ name: "table" }]',
    );
  });

  test.each([
    [{ pendingReplacement: true }, ['create logs']],
    [{ initErrors: ['timed out'] }, ['update logs']],
    [{ taint: true }, ['delete logs', 'create logs']],
  ])('a failed run that left %o is finished by the next', async (left, steps) => {
    expect(stepsOf(await analysed([exportFile([table, { ...logs, ...left }])]))).toEqual(steps);
  });

  test('an old copy that was left is deleted, and the current one stays', async () => {
    const { consequences } = (await analysed([exportFile([table, { ...table, id: 'older', delete: true }])])).json();
    expect(consequences['pulumi-native'].dataLost).toEqual([expect.stringMatching(/table \(deposed/)]);
  });

  test('a provider that is replaced only for an unknown setting may not be', async () => {
    const cluster = record('cluster', { size: 1 }, { outputs: { kubeconfig: 'secretless' } });
    const provider = record('k8s', { kubeconfig: 'secretless' }, { reads: { kubeconfig: 'cluster' } });
    const config = record('config', { data: { a: 'b' } }, { provider: `${provider.urn}::1` });
    const files = [
      previewFile([
        step('update', cluster, { size: 2 }),
        replaced(provider, { kubeconfig: UNKNOWN }, 'delete'),
        replaced(config, {}, 'delete', ['provider']),
      ]),
    ];
    const report = await analysed(files);
    expect(stepsOf(report)).toEqual(['update cluster']);
    const flipped = await analysed(files, { guesses: { [report.json().guesses[0].id]: false } });
    expect(stepsOf(flipped)).toEqual(['update cluster', 'create config', 'delete config']);
  });
});

describe('the files', () => {
  const asEvent = ({ op, urn: of, oldState, newState, replaceReasons }) => {
    const bare = ({ dependencies: _d, propertyDependencies: _p, pendingReplacement: _r, ...rest }) => rest;
    return {
      resourcePreEvent: {
        planning: true,
        metadata: { op, urn: of, old: bare(oldState), new: bare(newState), keys: replaceReasons },
      },
    };
  };

  test('a preview’s events, in lines or as Pulumi Cloud lists them, take their edges from the export', async () => {
    const events = CONDEMNING.map(asEvent);
    const expected = stepsOf(await analysed([previewFile(CONDEMNING)]));
    for (const content of [events.map((event) => JSON.stringify(event)).join('\n'), JSON.stringify({ events })])
      expect(stepsOf(await analysed([{ name: 'events', content }, exportFile([table, logs])]))).toEqual(expected);
  });

  test('an export of another stack is set aside', async () => {
    const other = { ...table, urn: table.urn.replace('dev', 'prod') };
    expect((await analysed([previewFile(CONDEMNING), exportFile([other])])).warnings).toEqual([
      expect.stringContaining('stack.json was set aside'),
    ]);
  });

  test('an export alone can be audited', async () => {
    const { blocks } = (await (await openPlan([exportFile([table, logs])])).audit()).json();
    expect(blocks[0].engines['pulumi-native'].dataLost).toEqual([
      'aws_dynamodb_table.table',
      'aws_cloudwatch_log_group.logs',
    ]);
  });

  test('a secret in clear text stays hidden, and the saved file gives the same answers', async () => {
    const secret = (text) => ({
      '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270',
      plaintext: JSON.stringify(text),
    });
    const db = record('db', { password: secret('hunter2-old'), username: 'copy-of-hunter2-old' });
    const open = async ({ name, content }) =>
      openInvestigation(chooseDocuments(await readFiles([{ name, bytes: Buffer.from(content) }], {})));
    const original = await open(previewFile([...CONDEMNING, step('update', db, { password: secret('hunter2-new') })]));
    const shown = (one) => JSON.stringify(one.model.instances.map((_, id) => one.details.valuesOf(id, false)));
    expect(shown(original)).toContain('password');
    expect(shown(original)).not.toContain('hunter2');
    const work = { settings: DEFAULT_SETTINGS, notebook: EMPTY_NOTEBOOK, view: null };
    const reopened = await open({
      name: 'export.html',
      content: await encodeSaved(await redact(original, work, { dropValues: false })),
    });
    expect(compare(reopened, {}).json()).toEqual(compare(original, {}).json());
    expect(shown(reopened)).not.toContain('hunter2');
  });
});
