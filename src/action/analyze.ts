/** The action's first step. It succeeds whatever the command does, so that the next can say what happened. */
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { markdownBlock } from '../core/describe/reports/escape';
import { annotate, conditions, listIn, setOutput, variable } from './runner';

const COMMAND = resolve(import.meta.dirname, '../../dist/cli/planwalk.js');
const REPORT_FLAGS = new Map([
  ['values', []],
  ['structure', ['--drop-values']],
]);

function planwalk(words: string[]): SpawnSyncReturns<string> {
  const only = listIn('PLANWALK_ONLY').map((engine) => `--only=${engine}`);
  return spawnSync(process.execPath, [COMMAND, ...words, ...only, '--', ...listIn('PLANWALK_FILES')], {
    cwd: resolve(variable('GITHUB_WORKSPACE'), variable('PLANWALK_DIRECTORY')),
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
}

function complaintOf({ error, stderr, signal }: SpawnSyncReturns<string>): string {
  if (error) return `Planwalk could not start in ${variable('PLANWALK_DIRECTORY')}: ${error.message}`;
  return stderr.trim().slice(0, 2_000) || (signal ? `Planwalk was ended by ${signal}.` : '');
}

function writeReport(folder: string): void {
  const wanted = variable('PLANWALK_REPORT');
  const flags = REPORT_FLAGS.get(wanted);
  if (!flags && wanted !== 'none')
    annotate('warning', `No report is attached: report is ${wanted}, and not values, structure or none.`);
  if (!flags) return;
  mkdirSync(folder);
  const result = planwalk(['report', '--out', folder, ...flags]);
  if (readdirSync(folder).length > 0) setOutput('report', folder);
  else annotate('warning', `No report is attached. ${complaintOf(result)}`);
}

const scratch = mkdtempSync(join(variable('RUNNER_TEMP'), 'planwalk-'));
const result = planwalk([
  'analyze',
  '--format=markdown',
  ...conditions().map((condition) => `--fail-on=${condition}`),
  ...listIn('PLANWALK_ACCEPT').map((address) => `--accept=${address}`),
]);
const status = result.status === 0 || result.status === 2 ? result.status : 1;
const complaint = complaintOf(result);
if (complaint) annotate(status === 1 ? 'error' : 'warning', complaint);

// An earlier comment that found nothing must not stand for a plan that was never read.
const markdown = join(scratch, 'comment.md');
writeFileSync(markdown, result.stdout || `### Planwalk could not analyse this plan\n\n${markdownBlock(complaint)}\n`);
setOutput('status', String(status));
setOutput('markdown', markdown);
if (result.stdout) writeReport(join(scratch, 'report'));
