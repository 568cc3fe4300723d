/**
 * Installs the package outside the checkout, from a git URL and from `npm pack`, and does its main job with each.
 * npm builds it for the git URL. That build becomes the checkout's `dist`, so nothing after it needs another.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { JsonReport } from '../../src/core';

const CASE = resolve('fixtures/runs/same-value-cbd');
const TSC = resolve('node_modules/.bin/tsc');

/** It is type-checked against the installed declarations, then compiled and run. */
const CONSUMER = `
import { readFileSync } from 'node:fs';
import { InputError, openPlan, type JsonReport } from 'planwalk';

const plan = await openPlan(['plan.json', 'tfplan'].map((name) => ({ name, content: readFileSync(name) })));
const report = await plan.analyze({ parallelism: 4 });
const json: JsonReport = report.json();
const refusal = await openPlan([{ name: 'empty', content: '' }]).catch((error: unknown) => error);
if (!(refusal instanceof InputError)) throw new Error('An empty file was not refused.');
export function neverCalled(): void {
  // @ts-expect-error The engines are a closed list.
  void plan.analyze({ engine: 'other' });
  // @ts-expect-error The report is typed all the way down.
  void json.divergences[0]?.nothing;
}
console.log(JSON.stringify(json));
`;

function run(folder: string, command: string, ...words: string[]): string {
  return execFileSync(command, words, { cwd: folder, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function assertFoundingCase(output: string): void {
  const { divergences } = JSON.parse(output) as JsonReport;
  const outcomes = divergences.flatMap((each) => (each.kind === 'outcome' ? each.address : []));
  assert.deepEqual(outcomes, ['lab_thing.b']);
}

function checkInstall(folder: string, source: string): void {
  mkdirSync(folder);
  for (const name of ['plan.json', 'tfplan']) cpSync(join(CASE, name), join(folder, name));
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);

  const planwalk = (...words: string[]): string => run(folder, join(folder, 'node_modules/.bin/planwalk'), ...words);
  assertFoundingCase(planwalk('analyze', 'plan.json', 'tfplan', '--format', 'json'));
  planwalk('report', 'plan.json', '--out', 'report.html');
  assertFoundingCase(planwalk('analyze', 'report.html', '--format', 'json'));

  writeFileSync(join(folder, 'consumer.ts'), CONSUMER);
  const nodeTypes = ['--types', 'node', '--typeRoots', resolve('node_modules/@types')];
  run(folder, TSC, 'consumer.ts', '--strict', '--module', 'nodenext', '--target', 'es2022', ...nodeTypes);
  assertFoundingCase(run(folder, process.execPath, 'consumer.js'));

  for (const notices of ['THIRD-PARTY-NOTICES.txt', 'site/THIRD-PARTY-NOTICES.txt', 'site/planwalk.html']) {
    const text = readFileSync(join(folder, 'node_modules/planwalk/dist', notices), 'utf8');
    assert.match(text, /Graphviz [\d.]+ \(Eclipse Public License\)/);
  }
  console.log(`The package works when installed from ${source}`);
}

/** A repository of the files as they are now, so that changes not yet committed are checked too. */
function snapshotUrl(repository: string): string {
  const deleted = new Set(run('.', 'git', 'ls-files', '-z', '--deleted').split('\0'));
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => !deleted.has(each))) cpSync(file, join(repository, file));
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=check', '-c', 'user.email=check@example.invalid', 'commit', '-qm', 'Check');
  return `git+${pathToFileURL(repository).href}`;
}

const scratch = mkdtempSync(join(tmpdir(), 'planwalk-package-'));
try {
  checkInstall(join(scratch, 'cloned'), snapshotUrl(join(scratch, 'repository')));
  rmSync('dist', { recursive: true, force: true });
  cpSync(join(scratch, 'cloned/node_modules/planwalk/dist'), 'dist', { recursive: true });

  const tarball = run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).trim();
  checkInstall(join(scratch, 'packed'), join(scratch, tarball));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
