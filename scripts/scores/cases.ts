/** A case is a folder with a plan, the files that go with it, and what the real engines did. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openPlan, type OpenedPlan } from '../../src/core';

export const INPUTS = ['all files', 'plan alone'] as const;
export type Inputs = (typeof INPUTS)[number];

/** The names of the cases in `folder` that have the file. */
export function casesWith(folder: string, file: string): string[] {
  return readdirSync(folder)
    .filter((name) => existsSync(join(folder, name, file)))
    .toSorted();
}

export function readJson<T>(...path: string[]): T {
  return JSON.parse(readFileSync(join(...path), 'utf8')) as T;
}

/** Opens the plan JSON with those of the further files that exist. */
export function openCase(folder: string, further: string[]): Promise<OpenedPlan> {
  const paths = [join(folder, 'plan.json'), ...further.map((name) => join(folder, name)).filter(existsSync)];
  return openPlan(paths.map((path) => ({ name: basename(path), content: readFileSync(path) })));
}
