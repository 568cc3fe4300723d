import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readApplyText as readLines } from './apply-text';
import { plainLines } from './text-lines';

const readApplyText = (name, text) => readLines(name, plainLines(text));

const recorded = readFileSync('fixtures/aws/instance-ami-same-zone/apply.txt', 'utf8');
const read = (text) => readApplyText('apply.log', text)?.applies[0];
const steps = (run) => run.operations.map(({ op, subject, startTurn, endTurn }) => [op, subject, startTurn, endTurn]);
const prefixed = (text, prefixOf) =>
  text
    .split('\n')
    .map((line, index) => prefixOf(index) + line)
    .join('\n');
/** Ten seconds a line, across midnight. */
const timeOf = (index) => new Date(Date.UTC(2024, 4, 1, 23, 58) + index * 10_000).toISOString();

describe('a recorded log in colour', () => {
  test('has its times rebuilt from the durations that it prints', () => {
    const run = read(recorded);
    expect(run).toMatchObject({ clock: 'durations', status: 'succeeded', startedAt: null, startsLate: false });
    expect(run.operations).toHaveLength(11);
    // 11 + 10 + 10 + 10 + 20 + 10 seconds along the longest chain.
    expect(Math.floor(run.duration)).toBe(71);
    expect(run.operations.at(-1)).toMatchObject({ subject: 'aws_instance.server', deposedKey: 'd6c2e54b', end: 71 });
  });

  test.each([
    ['GitHub Actions', (i) => `${timeOf(i).replace('Z', '1234Z')} `, 'exact'],
    ['gh run view', (i) => `deploy\tRun tofu apply\t${timeOf(i)} `, 'exact'],
    ['GitLab', (i) => `${timeOf(i)} 01O `, 'exact'],
    ['Jenkins', (i) => `[${timeOf(i)}] `, 'exact'],
    ['Jenkins, time only', (i) => `${timeOf(i).slice(11, 19)}  `, 'seconds'],
    ['Terragrunt', (i) => `${timeOf(i).slice(11, 23)} STDOUT [env/prod] tofu: `, 'exact'],
    ['Buildkite', (i) => `\u001b_bk;t=${Date.parse(timeOf(i))}\u0007`, 'exact'],
  ])('takes its times from the stamps of %s', (_, prefixOf, clock) => {
    const run = read(prefixed(recorded, prefixOf));
    expect(steps(run)).toEqual(steps(read(recorded)));
    expect(run).toMatchObject({ clock, status: 'succeeded', duration: 330 });
  });

  test.each([
    ['CRLF', recorded.replaceAll('\n', '\r\n')],
    ['banners', `##[group]Run tofu apply\n${recorded}\nError: Process completed with exit code 1.\n`],
    ['a label on each line', prefixed(recorded, () => 'deploy-1  | ')],
    ['stamps from being printed afterwards', prefixed(recorded, () => `${timeOf(0)} `)],
  ])('reads the same with %s', (_, text) => {
    expect(read(text)).toEqual(read(recorded));
  });

  test('is cut off when its end is missing, and starts late when its beginning is', () => {
    const lines = recorded.split('\n');
    const head = read(lines.slice(0, 10).join('\n'));
    expect(head.status).toBe('cut-off');
    expect(head.operations.map(({ end }) => end === null)).toEqual([false, false, true, true]);
    expect(read(lines.slice(10).join('\n'))).toMatchObject({ startsLate: true, status: 'succeeded' });
  });
});

const BEGUN = `a_b.one: Creating...
a_b.two: Creating...
a_b.one: Still creating... [01m10s elapsed]
a_b.two: Creation complete after 2m5s [id=2]
`;
const ERROR = `Error: creating thing: the name

  with a_b.one,
  on main.tf line 1, in resource "a_b" "one":
   1: resource "a_b" "one" {

It is taken by
another thing.
`;
const boxed = `╷\n${prefixed(ERROR, () => '│ ')}\n╵\n`;

test.each([
  ['plain', `${BEGUN}\n${ERROR}\n\nUploading artifacts`],
  ['boxed', `${BEGUN}${boxed}Error: Terraform exited with code 1.`],
  ['plain, with a prefix', prefixed(`${BEGUN}\n${ERROR}`, () => 'job | ')],
  ['boxed, with a prefix', prefixed(BEGUN + boxed, () => 'job | ')],
])('a %s error fails the operation that has no last line', (_, text) => {
  const run = read(text);
  expect(run.errors).toEqual([
    { subject: 'a_b.one', block: 'a_b.one', text: 'creating thing: the name\nIt is taken by another thing.' },
  ]);
  expect(run.operations).toMatchObject([{ failed: true, end: 80 }, { end: 125 }]);
});

test('a failed provisioner leaves its object tainted, and what it prints is not the log', () => {
  const run = read(`a_b.one: Creating...
a_b.one (local-exec): c_d.inner: Creating...
a_b.one (local-exec): Apply complete! Resources: 1 added, 0 changed, 0 destroyed.

Error: local-exec provisioner error

  with a_b.one,`);
  expect(run.operations).toMatchObject([{ subject: 'a_b.one', failed: true, tainted: true }]);
});

test.each(['module.m["a b: c"].a_b.x["é \\"]"]', 'a_b.x["k: Creating... [x"]', 'module.a.module.b[0].a_b.über'])(
  'reads the address %s',
  (address) => {
    const run = read(`12:00:00 ${address}: Creating...\n12:00:01 ${address}: Creation complete after 1s [id=x]`);
    expect(run.operations).toMatchObject([{ subject: address, start: 0, end: 1 }]);
  },
);

const PLAN = `data.a_b.x: Reading...
data.a_b.x: Read complete after 0s [id=1]
Terraform will perform the following actions:
  # a_b.one must be replaced
  # a_b.two will be created
Plan: 2 to add, 0 to change, 1 to destroy.
`;

test('a plan alone is no apply, and its reads are not those of the apply after it', () => {
  expect(readApplyText('plan.txt', PLAN)).toBeNull();
  const log = readApplyText('job.txt', PLAN + BEGUN);
  expect(log.tool).toBe('Terraform');
  expect(log.applies[0].operations.map(({ op }) => op)).toEqual(['create', 'create']);
  expect(log.applies[0].announced.map(({ action }) => action)).toEqual(['replace', 'create']);
});

test('a retry is an apply of its own', () => {
  const retry = 'a_b.one: Creating...\na_b.one: Creation complete after 1s\nApply complete! Resources: 1 added.';
  const { applies } = readApplyText('job.txt', BEGUN + boxed + retry);
  expect(applies.map(({ status }) => status)).toEqual(['failed', 'succeeded']);
});
