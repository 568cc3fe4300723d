/** The built command, run as a user runs it. */
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, expect, test } from 'vitest';

const COMMAND = resolve('dist/cli/planwalk.js');
const CASE = 'fixtures/runs/same-value-cbd';
const PLAN = `${CASE}/plan.json`;
const CATALOG = ['--catalog', 'fixtures/runs/catalog.json'];

const planwalk = (words, options = {}) =>
  spawnSync(process.execPath, [COMMAND, ...words], { encoding: 'utf8', ...options });

function json(words, options) {
  const { stdout, stderr } = planwalk(['analyze', ...words, '--format', 'json'], options);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

const order = ({ steps }) =>
  steps
    .filter(({ op, start }) => op !== 'join' && start !== null)
    .toSorted((a, b) => a.start - b.start)
    .map(({ op, address }) => (op === 'create' ? '+' : '-') + address.at(-1))
    .join(' ');

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'planwalk-command-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function scratch(name, content, mode) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
  return path;
}

test('the founding case, from a file, standard input, and with every other file', () => {
  const others = ['tfplan', 'after', 'graph.dot', 'after-state.json', 'pulumi-state.json'].map(
    (name) => `${CASE}/${name}`,
  );
  for (const { engines } of [
    json([PLAN]),
    json(['-'], { input: readFileSync(PLAN) }),
    json([...others, PLAN, ...CATALOG]),
  ]) {
    expect([order(engines.opentofu), order(engines['pulumi-hcl'])]).toEqual(['-b +a +b -a', '+a -a']);
  }
});

test('the report says how to flip its guess, and that works', () => {
  const [, flag] = /--guess '?([^'`]+)/.exec(planwalk(['analyze', PLAN]).stdout);
  expect(order(json([PLAN, '--guess', flag]).engines['pulumi-hcl'])).toBe('+a -b +b -a');
});

test('durations, failures, experiments and engines', () => {
  const durations = scratch('durations.json', '{"delete lab_thing.b": 7}');
  const { engines } = json([
    PLAN,
    '--durations',
    durations,
    '--fail',
    'create lab_thing.a',
    '--engine',
    'pulumi-native',
  ]);
  expect(Object.keys(engines)).toEqual(['opentofu', 'pulumi-hcl', 'pulumi-native']);
  expect(order(engines.opentofu)).toBe('-b +a');
  expect(engines.opentofu.steps.find(({ id }) => id === 'create lab_thing.a').start).toBe(7);
  expect(order(json([PLAN, '--delete-first', 'lab_thing.a']).engines.opentofu)).toBe('-b -a +a +b');
});

test('--fail-on sets the exit status, and still prints the report', () => {
  const met = planwalk(['analyze', PLAN, '--fail-on', 'cycle', '--fail-on', 'outcome']);
  expect([met.status, met.stdout]).toEqual([2, expect.stringContaining('Differences')]);
  expect(planwalk(['analyze', PLAN, '--fail-on', 'cycle']).status).toBe(0);
  expect(planwalk(['analyze', 'fixtures/aws/failed-apply-name-collision/plan.json', '--fail-on', 'low']).status).toBe(
    2,
  );
});

test('why explains both actions', () => {
  const { stdout } = planwalk(['why', 'lab_thing.b', PLAN, ...CATALOG]);
  expect(stdout).toMatch(/^OpenTofu\n.*lab_thing\.a.*parent.*^Pulumi.*token/ms);
});

test('what cannot be used gets one line and exit status 1', () => {
  const huge = scratch('huge.json', '');
  truncateSync(huge, 500_000_000);
  for (const [words, message] of [
    [['analyze', 'absent.json'], /absent\.json cannot be read: no such file/],
    [['analyze', huge], /larger than 400 MB/],
    [['analyze', `${CASE}/after-state.json`], /is a state/],
    [['analyze', PLAN, '--replace', 'lab_thing.c'], /Did you mean lab_thing\.[ab]\?/],
    [['analyze', PLAN, '--fail', 'crate lab_thing.a'], /Did you mean create lab_thing\.a\?/],
    [['analyze', PLAN, '--guess', 'x=no'], /x is not a guess/],
    [['analyze', PLAN, '--durations', scratch('d.json', '{"create lab_thing.a": 0}')], /a positive number/],
    [['analyze', PLAN, '--catalog', PLAN], /catalog/],
    [['analyze', PLAN, '--parallelism', '0'], /whole number/],
    [['analyze', PLAN, '--fail-on', 'bad'], /Allowed choices/],
    [['why', 'a', PLAN], /Did you mean lab_thing\.a\?/],
    [['analyse', PLAN], /Did you mean `planwalk analyze`\?/],
  ]) {
    const { status, stdout, stderr } = planwalk(words);
    expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
  }
});

test('--help and --version', () => {
  expect(planwalk(['--version']).stdout.trim()).toBe(JSON.parse(readFileSync('package.json')).version);
  expect(planwalk(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Exit status') });
  expect(planwalk([])).toMatchObject({ status: 1, stderr: expect.stringContaining('Usage') });
});

test('a closed pipe is no error', () => {
  const script = 'set -o pipefail; "$0" "$1" analyze "$2" | true';
  expect(spawnSync('bash', ['-c', script, process.execPath, COMMAND, PLAN], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('reports hold no secret and no escape sequence', () => {
  for (const format of ['text', 'markdown', 'json']) {
    const { stdout } = planwalk(['analyze', 'fixtures/local/odd-keys/plan.json', '--format', format]);
    expect(stdout).toContain('terraform_data.a');
    expect(stdout).not.toContain('hunter2');
    expect(stdout).not.toContain('\x1b');
  }
});

test('a binary plan alone goes to whichever tool can show it', () => {
  const tools = dirname(scratch('tools/tofu', '#!/bin/sh\necho "Error: Wrong version" >&2; exit 1\n', 0o755));
  const analyze = () => planwalk(['analyze', `${CASE}/tfplan`], { env: { PATH: tools } });
  expect(planwalk(['analyze', `${CASE}/tfplan`], { env: { PATH: '/nowhere' } }).stderr).toMatch(
    /is a binary plan.*tofu show -json/,
  );
  expect(analyze().stderr).toMatch(/`tofu show` could not read \(Wrong version\)/);
  scratch('tools/terraform', `#!/bin/sh\n[ "$1 $2" = "show -json" ] && /bin/cat "${resolve(PLAN)}"\n`, 0o755);
  expect(analyze()).toMatchObject({ status: 0, stdout: expect.stringContaining('lab_thing.b') });
});

test('planwalk - writes a private page and hands it to the browser', async () => {
  const opened = join(folder, 'opened');
  const launcher = `#!/bin/sh\nfor last; do :; done; printf %s "$last" > "${opened}.part" && /bin/mv "${opened}.part" "${opened}"\n`;
  const [tools] = ['xdg-open', 'open'].map((name) => dirname(scratch(`tools/${name}`, launcher, 0o755)));
  const { stdout } = planwalk(['-'], { input: readFileSync(PLAN), env: { PATH: tools, TMPDIR: dirname(tools) } });
  const path = stdout.trim();
  expect(statSync(dirname(path)).mode & 0o077).toBe(0);
  await expect
    .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'), { timeout: 20_000 })
    .toBe(pathToFileURL(path).href);
});

test('the gate stops a delete, unless all that it destroys is accepted', () => {
  const gate = (...words) => planwalk(['analyze', 'fixtures/reports/table-and-key-deleted/plan.json', ...words]);
  const accept = ['--accept', 'aws_dynamodb_table.ledger'];
  expect(gate('--fail-on', 'destroy').status).toBe(2);
  expect(gate('--fail-on', 'high', ...accept).status).toBe(2);
  expect(gate('--fail-on', 'high', ...accept, '--accept', 'aws_kms_key.data')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('aws_kms_key.data'),
  });
});

test('--only leaves the other engine out of the text and the gate', () => {
  const only = (engine) =>
    planwalk(['analyze', 'fixtures/aws/instance-ami-same-zone/plan.json', '--only', engine, '--fail-on', 'data-loss']);
  expect(only('opentofu')).toMatchObject({ status: 2, stdout: expect.not.stringContaining('Pulumi') });
  expect(only('pulumi').status).toBe(0);
});

test('--out replaces nothing that was read, by any path', () => {
  const plan = scratch('in/plan.json', readFileSync(PLAN));
  const [durations, catalog] = [scratch('durations.json', '{}'), scratch('catalog.json', readFileSync(CATALOG[1]))];
  const link = join(folder, 'link');
  linkSync(plan, link);
  for (const [out, ...words] of [
    [durations, plan, '--durations', durations],
    [catalog, plan, '--catalog', catalog],
    [plan, dirname(plan)],
    [link, plan],
  ]) {
    const before = readFileSync(out, 'utf8');
    expect(planwalk(['report', ...words, '--out', out])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('would replace it'),
    });
    expect(readFileSync(out, 'utf8')).toBe(before);
  }
});

test('compare gates on what is new only', () => {
  const [broken, fixed] = ['plan', 'fixed-plan'].map(
    (name) => `fixtures/reports/everyday-pull-request/${name}.json.gz`,
  );
  expect(planwalk(['compare', broken, fixed, '--fail-on', 'high'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Resolved\n.*aws_ebs_volume\.data/m),
  });
  expect(planwalk(['compare', fixed, broken, '--fail-on', 'high']).status).toBe(2);
});

test('a folder of stacks has one exit status, and --stack picks one', () => {
  scratch('out/app/tfplan.json', readFileSync(PLAN));
  scratch('out/db/.terragrunt-cache/x/y/tfplan.json', readFileSync('fixtures/reports/table-and-key-deleted/plan.json'));
  const analyze = (...words) => planwalk(['analyze', join(folder, 'out'), '--fail-on', 'data-loss', ...words]);
  expect(analyze()).toMatchObject({ status: 2, stdout: expect.stringMatching(/^2 stacks\nIn db: /) });
  expect(analyze('--stack', 'app').status).toBe(0);
  expect(analyze('--replace', 'lab_thing.a').stderr).toMatch(/--replace is about one plan/);
  scratch('out/net/tfplan.json', '');
  expect(analyze()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 of 3 stacks could not be analysed'),
    stderr: expect.stringContaining('net/tfplan.json is empty'),
  });
});
