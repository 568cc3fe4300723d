import { at, readVersions, type InputFile, type Problem } from '../../src/core/api';
import { hclWasm } from '../worker/hcl-wasm';
import type { Versions } from './versions';

/** Under the names by which two versions are recognised when they are dropped or reopened. */
export function filesOf(versions: Versions): InputFile[] {
  return (['before', 'after'] as const).map((version) => ({
    name: `${version}/main.tf`,
    bytes: new TextEncoder().encode(versions[version]),
  }));
}

/** The remedy for a module without sources is another here, where no folder can be given. */
export function inPlayground(problem: Problem): Problem {
  const message = 'The playground holds one file. For modules, use `planwalk analyze --before`.';
  return problem.message.includes('`tofu get`') ? { ...problem, message } : problem;
}

export async function documentsOf(versions: Versions): ReturnType<typeof readVersions> {
  const files = filesOf(versions);
  const [before, after] = await readVersions([at(files, 0)], [at(files, 1)], { hclWasm });
  return [
    { ...before, name: 'playground, as applied' },
    { ...after, name: 'playground' },
  ];
}
