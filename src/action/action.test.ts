/** The steps of action.yml, run as a runner would, against a mock of GitHub's API on loopback. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';

const ACTION = parse(readFileSync('action.yml', 'utf8'));
const LOSS = 'fixtures/reports/table-and-key-deleted/plan.json';
const HARMLESS = 'fixtures/reports/outputs-only/plan.json';
const BOT = { login: 'github-actions[bot]', type: 'Bot' };

let folder, server, comments, mayWrite;

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const route = `${request.method} ${pathname}`;
  if (request.headers.authorization !== 'Bearer a-token') return [401, {}];
  if (route === 'GET /repos/acme/shop/issues/7/comments') {
    const [size, page] = ['per_page', 'page'].map((name) => Number(searchParams.get(name)));
    return [200, comments.slice((page - 1) * size, page * size)];
  }
  if (route === 'GET /user' || !mayWrite) return [403, {}];
  const { body } = await json(request);
  if (body.length > 65_536) return [422, {}];
  if (route === 'POST /repos/acme/shop/issues/7/comments')
    return [201, comments.push({ id: comments.length, body, user: BOT })];
  const edited = comments.find(({ id }) => route === `PATCH /repos/acme/shop/issues/comments/${id}`);
  return edited ? [200, Object.assign(edited, { body })] : [404, {}];
}

beforeEach(async () => {
  [folder, comments, mayWrite] = [mkdtempSync(join(tmpdir(), 'planwalk-action-')), [], true];
  server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterEach(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

async function runAction(given, event = { pull_request: { number: 7, head: { sha: 'abcdef0123' } } }) {
  const context = { 'github.token': 'a-token', 'github.action_path': resolve('.') };
  const filled = (text) => String(text).replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? '');
  for (const [name, input] of Object.entries(ACTION.inputs))
    context[`inputs.${name}`] = given[name] ?? filled(input.default);
  const [output, summary, eventPath] = ['output', 'summary', 'event'].map((name) => join(folder, name));
  writeFileSync(summary, '');
  writeFileSync(eventPath, JSON.stringify(event));
  const result = { status: 0, log: '', attached: [] };

  // The test run has built the command already.
  for (const step of ACTION.runs.steps.filter(({ id }) => id !== 'build')) {
    if (step.uses) {
      const path = filled(step.with.path);
      if (path)
        [result.attached, context[`steps.${step.id}.outputs.artifact-url`]] = [
          readdirSync(path),
          'https://github.test/artifact',
        ];
      continue;
    }
    writeFileSync(output, '');
    const env = {
      PATH: process.env.PATH,
      RUNNER_TEMP: folder,
      GITHUB_WORKSPACE: resolve('.'),
      GITHUB_OUTPUT: output,
      GITHUB_STEP_SUMMARY: summary,
      GITHUB_EVENT_PATH: eventPath,
      GITHUB_API_URL: `http://127.0.0.1:${server.address().port}`,
      GITHUB_SERVER_URL: 'https://github.test',
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_RUN_ID: '1',
      ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, filled(value)])),
    };
    const child = execFile('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      env,
      cwd: filled(step['working-directory']),
    });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (result.log += text));
    [result.status] = await once(child, 'close');
    if (result.status !== 0) break;
    for (const [, name, value] of readFileSync(output, 'utf8').matchAll(/^(\w+)=(.*)$/gm))
      context[`steps.${step.id}.outputs.${name}`] = value;
  }
  return { ...result, summary: readFileSync(summary, 'utf8') };
}

test('it comments, writes the summary, attaches the report and gates; then updates its own comment', async () => {
  const stranger = { login: 'someone', type: 'User' };
  comments = Array.from({ length: 120 }, (_, id) => ({ id, body: '<!-- planwalk planwalk -->', user: stranger }));
  const first = await runAction({ files: LOSS });
  expect(first).toMatchObject({ status: 2, attached: ['report.html'] });
  expect(first.summary).toMatch(
    /aws_kms_key\.data.*This fails the check.*\(https:\/\/github\.test\/artifact\).*abcdef0/s,
  );
  expect(comments.slice(120)).toMatchObject([{ body: `<!-- planwalk planwalk -->\n${first.summary}` }]);

  const second = await runAction({
    files: LOSS,
    accept: 'aws_dynamodb_table.ledger\naws_kms_key.data\n',
    report: 'none',
  });
  expect(second).toMatchObject({ status: 0, attached: [], log: '' });
  expect(comments.slice(120)).toMatchObject([{ body: expect.not.stringContaining('fails the check') }]);
});

test('a plan that cannot be read fails, and takes the place of an earlier all-clear', async () => {
  await runAction({ files: HARMLESS, report: 'none' });
  expect(await runAction({ files: 'absent $(id).json' })).toMatchObject({
    status: 1,
    log: expect.stringContaining('::error'),
  });
  expect(comments).toMatchObject([
    { body: expect.stringMatching(/could not analyse.*absent \$\(id\)\.json cannot be read/s) },
  ]);
});

test('a token that cannot write costs the comment, and never the exit status', async () => {
  mayWrite = false;
  const log = expect.stringMatching(/::warning.*403.*pull-requests: write/);
  expect(await runAction({ files: HARMLESS, report: 'none' })).toMatchObject({ status: 0, log });
  expect(await runAction({ files: LOSS, report: 'none' })).toMatchObject({ status: 2, log });
});

test('many stacks get one comment and a report each, and each name has its own comment', async () => {
  const many = await runAction({ files: `${LOSS}\n${HARMLESS}`, 'fail-on': 'cycle, destroy', name: 'all' });
  expect(many).toMatchObject({ status: 2, attached: ['outputs-only.html', 'table-and-key-deleted.html'] });
  await runAction({ files: HARMLESS, report: 'none' });
  expect(comments.map(({ body }) => body.split('\n')[0])).toEqual([
    '<!-- planwalk all -->',
    '<!-- planwalk planwalk -->',
  ]);
});

test('outside a pull request there is only the summary', async () => {
  const { status, summary } = await runAction({ files: HARMLESS, report: 'none' }, {});
  expect([status, comments, summary]).toEqual([0, [], expect.stringContaining('changes 1 output')]);
});
