/** actionlint checks workflows only, so it is given the documented one, and the action's own steps as another. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';

interface Action {
  inputs: Record<string, { default: string }>;
  runs: { steps: unknown[] };
}

const { inputs, runs } = parse(readFileSync('action.yml', 'utf8')) as Action;
const ownSteps = stringify({
  on: { workflow_call: { inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }])) } },
  jobs: { action: { 'runs-on': 'ubuntu-latest', steps: runs.steps } },
});
const [, recipe = ''] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/ci.md', 'utf8')) ?? [];

function lint(words: string[], input?: string): void {
  const { status, error } = spawnSync('actionlint', words, { input, stdio: ['pipe', 'inherit', 'inherit'] });
  if (error) throw error;
  if (status !== 0) process.exitCode = 1;
}

lint([]);
// Named as a workflow of this repository, so that `./` is checked against action.yml.
for (const workflow of [recipe.replace('OWNER/planwalk@COMMIT', './'), ownSteps])
  lint(['-stdin-filename', '.github/workflows/ci.yml', '-'], workflow);
