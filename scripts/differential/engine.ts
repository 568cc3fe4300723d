/** Runs the real engine on one change. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { PlanFile } from '../../src/core';
import type { Files } from './configuration';

export interface Planned {
  /** The plan JSON and the binary plan. */
  files: PlanFile[];
  /** The output of `graph -plan`; null when the engine finds a cycle. */
  graph: string | null;
}

/** A folder in which the engine has applied one configuration, and can plan others. */
export function applied(program: string, folder: string, before: Files): (after: Files) => Planned {
  const run = (...words: string[]): string | null => {
    const env = { ...process.env, CHECKPOINT_DISABLE: '1', TF_IN_AUTOMATION: '1' };
    const { status, stdout, stderr, error } = spawnSync(program, words, {
      cwd: folder,
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (error) throw error;
    if (status === 0) return stdout;
    if (words[0] !== 'apply' && stderr.includes('Cycle')) return null;
    throw new Error(`${program} ${words.join(' ')} failed in ${folder}:\n${stderr}`);
  };
  const install = (files: Files): void => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    run('get');
  };

  install(before);
  run('apply', '-auto-approve', '-input=false');
  return (after) => {
    install(after);
    // A cyclic plan fails, and yet is written.
    run('plan', '-input=false', '-out=tfplan');
    const files = [
      { name: 'plan.json', content: run('show', '-json', 'tfplan') ?? '' },
      { name: 'tfplan', content: readFileSync(join(folder, 'tfplan')) },
    ];
    return { files, graph: run('graph', '-plan=tfplan') };
  };
}
