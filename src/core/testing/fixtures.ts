/** Opens recordings for tests. */
// oxlint-disable import/no-nodejs-modules
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { hclWasm } from '../../cli/hcl-wasm';
import { chooseDocuments } from '../input/choose';
import { readFiles } from '../input/read';
import { openInvestigation } from '../investigation';
import type { Investigation } from '../saved/format';

export const FIXTURES = resolve(import.meta.dirname, '../../../fixtures');

/** `folder` is under `fixtures/`, such as `runs/same-value-cbd`, and `files` are relative to it. */
export async function openFixture(folder: string, files: string[] = ['plan.json']): Promise<Investigation> {
  const inputs = files.map((name) => ({ name: basename(name), bytes: readFileSync(resolve(FIXTURES, folder, name)) }));
  return openInvestigation(chooseDocuments(await readFiles(inputs, { hclWasm })));
}
