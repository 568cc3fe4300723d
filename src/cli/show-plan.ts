import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { checkFileSize, InputError, LIMITS } from '../core/api';

const TOOLS = ['tofu', 'terraform'];

/**
 * The output of `show -json`, or null when neither tool is on PATH. Each refuses the other's plans, so both are tried.
 * They run in the present folder only: `show` starts the providers that it finds there, which a download may bring along.
 */
export async function showPlan(path: string): Promise<Uint8Array | null> {
  const refusals: string[] = [];
  for (const tool of TOOLS) {
    const program = await which(tool, { nothrow: true });
    if (!program) continue;
    const shown = spawnSync(program, ['show', '-json', '-no-color', resolve(path)], {
      stdio: ['ignore', 'pipe', 'pipe'],
      maxBuffer: LIMITS.fileBytes + 1,
    });
    checkFileSize(`The JSON of ${path}`, shown.stdout?.length ?? 0);
    if (shown.status === 0) return shown.stdout;
    // Only the heading: what follows it may quote values.
    const heading =
      /Error: (.*)/.exec(String(shown.stderr))?.[1]?.trim() ?? shown.error?.message ?? `exit status ${shown.status}`;
    refusals.push(`\`${tool} show\` could not read (${heading})`);
  }
  if (refusals.length === 0) return null;
  const beside = existsSync(join(dirname(path), '.terraform')) ? `, probably ${dirname(path)}` : '';
  throw new InputError(
    path,
    `is a binary plan that ${refusals.join(' and ')}`,
    `Run this in the folder where it was made${beside}, with the same version, or give the output of \`tofu show -json\` as well.`,
  );
}
