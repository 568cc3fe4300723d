import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../describe/analysis';
import { replaySections } from '../../describe/replay/sections';
import { readFiles } from '../../input/read';
import { openInvestigation } from '../../investigation';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { withoutValues } from '../../saved/mask-model';

const COLLISION = 'aws/failed-apply-name-collision';
const SAME = 'runs/same-value-cbd';

/** A file is a path in the fixtures, or a path and an edit to its text. */
async function open(files, settings = {}) {
  const inputs = files.map((file) => {
    const [path, edit = String] = [file].flat();
    return {
      name: path.split('/').at(-1),
      bytes: new TextEncoder().encode(edit(readFileSync(`fixtures/${path}`, 'utf8'))),
    };
  });
  const { model } = await openInvestigation(await readFiles(inputs, {}));
  return analyze(model, { ...DEFAULT_SETTINGS, ...settings });
}

const within = (folder, ...files) => files.map((file) => `${folder}/${file}`);
const editLines = (edit) => (text) => edit(text.trimEnd().split('\n')).join('\n');
const accountOf = (analysis, side) => replaySections(analysis).find((account) => account.side === side);
const said = (analysis, side, kind) =>
  accountOf(analysis, side)
    .sections.find((section) => section.kind === kind)
    ?.items.map(({ text }) => text) ?? [];
const leftovers = ({ model, replays }, side) =>
  replays[side].leftovers.map(({ instance, state }) => `${state} ${model.instances[instance].address}`);

describe('a failed apply', () => {
  const files = within(COLLISION, 'plan.json', 'apply.jsonl', 'pulumi-up.jsonl');

  test('shows where each engine failed, and what it left', async () => {
    const analysis = await open(files);
    for (const { run, failures, contradictions, succeeded } of Object.values(analysis.replays)) {
      expect(failures.map(({ step }) => run.steps[step].id)).toEqual(['create aws_security_group.proxy']);
      expect(failures[0].error).toContain('InvalidGroup.Duplicate');
      expect([succeeded, contradictions]).toEqual([false, []]);
    }
    expect(leftovers(analysis, 'opentofu')).toEqual([
      ...['http', 'https', 'metrics'].map((key) => `missing aws_vpc_security_group_ingress_rule.proxy["${key}"]`),
      'doubled aws_ssm_parameter.config',
    ]);
    expect(leftovers(analysis, 'pulumi')).toEqual(['doubled aws_ssm_parameter.config']);
  });

  test('names what blocked each step that never started', async () => {
    const { run, neverStarted } = (await open(files)).replays.opentofu;
    expect(neverStarted).toHaveLength(9);
    for (const { step, blocker } of neverStarted) {
      expect(run.steps[step]).toMatchObject({ start: null, end: null });
      expect(run.steps[blocker].id).toBe('create aws_security_group.proxy');
    }
  });

  test('gives a failed delete the error that names no address', async () => {
    const analysis = await open(within('runs/siblings', 'plan.json', 'failed-apply.jsonl'));
    expect(accountOf(analysis, 'opentofu').sections[0].items).toMatchObject([
      { text: 'Destroying lab_thing.c failed.', quote: 'delete failed\ninjected failure' },
    ]);
  });

  test('masks a secret in an error, and can drop the error altogether', async () => {
    const secret = JSON.parse(readFileSync(`fixtures/${files[0]}`, 'utf8')).variables.upstream_token.value;
    const { model } = await open([
      files[0],
      [files[1], (text) => text.replaceAll('already exists', `rejects ${secret}`)],
    ]);
    expect(JSON.stringify(model.recordings)).toContain('rejects');
    expect(JSON.stringify(model.recordings)).not.toContain(secret);
    expect(JSON.stringify(withoutValues(model).recordings)).not.toContain('gateway-prod');
  });
});

test('absence is measured, and the durations feed the other pane', async () => {
  const analysis = await open(within('aws/instance-ami-same-zone', 'plan.json', 'apply.txt'));
  expect(said(analysis, 'opentofu', 'absences')).toContain('aws_ebs_volume.store["data"] was absent for 30 s.');
  const create = analysis.runs.pulumi.steps.find(({ id }) => id === 'create aws_instance.server');
  expect(create.timing).toBe('measured');
  const logged = analysis.replays.opentofu.run.steps.find(({ id }) => id === create.id);
  expect(create.end - create.start).toBeCloseTo(logged.end - logged.start);
  expect(said(analysis, 'opentofu', 'limits').join()).toMatch(/ids are not the plan's.*no usable timestamps/);
});

test('a race is lost on one engine and won on the other', async () => {
  const analysis = await open(within('aws/literal-name-missing-edge', 'plan.json', 'apply.jsonl', 'pulumi-up.jsonl'));
  const results = replaySections(analysis).map(({ sections }) =>
    sections
      .find(({ kind }) => kind === 'races')
      .items.filter(({ text }) => text.includes('.thumbnailer_logs'))
      .map(({ tag }) => tag),
  );
  expect(results).toEqual([['lost'], ['won']]);
});

describe('contradictions', () => {
  test('a step that did not wait', async () => {
    // The create of a starts before the delete of b has ended.
    const swapped = editLines((lines) => lines.with(4, lines[5]).with(5, lines[4]));
    const analysis = await open([`${SAME}/plan.json`, [`${SAME}/apply.jsonl`, swapped]]);
    expect(said(analysis, 'opentofu', 'contradictions')).toEqual([
      'Planwalk predicted that creating lab_thing.a waits for destroying lab_thing.b, which had not ended. It did not wait.',
    ]);
  });

  test('another action, which the recorded run then has', async () => {
    const files = [`${SAME}/plan.json`, 'runs/catalog.json', 'runs/new-value-cbd/pulumi-up.jsonl'];
    const analysis = await open(files);
    expect(said(analysis, 'pulumi', 'contradictions')).toEqual([
      'lab_thing.b was replaced (destroy, then create); Planwalk predicted it would be left alone.',
    ]);
    expect(analysis.replays.pulumi.run.decisions[1]).toMatchObject({ action: 'replace', basis: 'observed' });
  });

  test('not an update that turns out to change nothing', async () => {
    const { replays } = await open([
      ...within('runs/same-value-echo', 'plan.json', 'apply.jsonl'),
      'runs/catalog.json',
    ]);
    expect(replays.opentofu).toMatchObject({ succeeded: true, contradictions: [], neverStarted: [] });
  });

  test('not the steps that a log has lost at either end', async () => {
    const cut = await open([`${SAME}/plan.json`, [`${SAME}/apply.jsonl`, editLines((lines) => lines.slice(0, 6))]]);
    expect(cut.replays.opentofu).toMatchObject({ status: 'cut-off', contradictions: [] });
    expect(said(cut, 'opentofu', 'unfinished')).toEqual([
      'Creating lab_thing.a began, and the log does not show its end.',
    ]);
    expect(leftovers(cut, 'opentofu')).toEqual(['missing lab_thing.b']);

    const tail = await open([`${SAME}/plan.json`, [`${SAME}/apply.jsonl`, editLines((lines) => lines.slice(6))]]);
    expect(tail.replays.opentofu).toMatchObject({ status: 'succeeded', contradictions: [] });
  });
});

test.each([
  [['pulumi-preview.json'], 'in the preview, but would be'],
  [['pulumi-plan.json'], 'in the saved plan, but would be'],
  [['pulumi-preview.json', 'pulumi-up.jsonl'], 'in the preview, but was'],
])('%s promises a replacement that up does not make', async (files, words) => {
  const analysis = await open([...within(SAME, 'plan.json', ...files), 'runs/catalog.json']);
  expect(said(analysis, 'pulumi', 'preview')).toEqual([
    `lab_thing.b is replaced (destroy, then create) ${words} left alone by \`up\`, since lab_thing.a.token keeps its value.`,
  ]);
});

test.each(['apply.jsonl', 'pulumi-up.jsonl'])('the %s of another plan is set aside', async (file) => {
  const { model, replays } = await open([`${SAME}/plan.json`, `${COLLISION}/${file}`]);
  expect(replays).toEqual({});
  expect(model.files.at(-1)).toMatchObject({ name: file, unused: expect.stringContaining('different') });
  expect(model.warnings.join()).toContain(file);
});

test('of two logs for one engine, the one with the better clock is played', async () => {
  const { model } = await open(within('aws/instance-ami-same-zone', 'plan.json', 'apply.jsonl', 'apply.txt'));
  expect(model.recordings.opentofu.file).toBe('apply.jsonl');
  expect(model.files.at(-1).unused).toContain('apply.jsonl');
});

test('a log is put aside while the reader asks what if', async () => {
  const files = within(SAME, 'plan.json', 'apply.jsonl', 'pulumi-up.jsonl');
  expect((await open(files, { deleteFirst: ['lab_thing.a'] })).replays).toEqual({});
  expect(Object.keys((await open(files, { engine: 'pulumi-hcl-set-parity' })).replays)).toEqual(['opentofu']);
});

describe('with no plan', () => {
  test('a log opens in one pane, and still tells what was left', async () => {
    const analysis = await open([`${COLLISION}/apply.jsonl`]);
    expect(analysis.sides).toEqual(['opentofu']);
    expect(analysis.verdict.sentence).toMatch(/^OpenTofu failed .* creating aws_security_group\.proxy/);
    expect(leftovers(analysis, 'opentofu')).toHaveLength(4);
    expect(said(analysis, 'opentofu', 'limits').join()).toContain('no dependencies');
  });

  test('a saved plan gives its edges', async () => {
    const { model, sides } = await open([`${SAME}/pulumi-plan.json`]);
    expect(sides).toEqual(['pulumi']);
    expect(model.instances.map(({ address }) => address)).toEqual(['lab_thing.a', 'lab_thing.b']);
    expect(model.instances[1].orderedAfter.map(({ group }) => model.groups[group])).toEqual([[0]]);
  });

  test('the logs of both engines meet on the same resources', async () => {
    const { model, replays } = await open(within(SAME, 'apply.jsonl', 'pulumi-up.jsonl'));
    const b = model.instances.findIndex(({ address }) => address === 'lab_thing.b');
    expect([replays.opentofu.run.decisions[b].action, replays.pulumi.run.decisions[b].action]).toEqual([
      'replace',
      'none',
    ]);
  });
});

test('a deposed object is told from the current one by its id, and stays if its delete fails', async () => {
  const withDeposed = (text) => {
    const plan = JSON.parse(text);
    const change = { actions: ['delete'], before: { id: 'left-over' }, after: null };
    plan.resource_changes.push({ ...plan.resource_changes[0], deposed: '0a1b2c3d', change });
    return JSON.stringify(plan);
  };
  const failingOnIt = (text) =>
    text
      .replaceAll('lab_thing.a#1', 'left-over')
      .replace(/(lab_thing\.a: Destruction.*)apply_complete.*/s, '$1apply_errored"}\n')
      .concat('{"@module":"tofu.ui","type":"diagnostic","diagnostic":{"severity":"error","summary":"in use"}}');
  const analysis = await open([
    [`${SAME}/plan.json`, withDeposed],
    [`${SAME}/apply.jsonl`, failingOnIt],
  ]);
  expect(said(analysis, 'opentofu', 'failures')).toEqual(['Destroying lab_thing.a (deposed 0a1b2c3d) failed.']);
  expect(leftovers(analysis, 'opentofu').sort()).toEqual(['deposed lab_thing.a', 'doubled lab_thing.a']);
});
