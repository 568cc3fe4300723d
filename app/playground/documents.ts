import { at, readVersions, type InputFile } from '../../src/core/api';
import { hclWasm } from '../worker/hcl-wasm';
import type { Versions } from './versions';

/** Under the names by which two versions are recognised when they are dropped or reopened. */
export function filesOf(versions: Versions): InputFile[] {
  return (['before', 'after'] as const).map((version) => ({
    name: `${version}/main.tf`,
    bytes: new TextEncoder().encode(versions[version]),
  }));
}

export async function documentsOf(versions: Versions): ReturnType<typeof readVersions> {
  const files = filesOf(versions);
  const [before, after] = await readVersions([at(files, 0)], [at(files, 1)], { hclWasm });
  return [
    { ...before, name: 'playground, as applied' },
    { ...after, name: 'playground' },
  ];
}
