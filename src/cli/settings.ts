import { checkDurations, compare, type Comparison, type Investigation, type PulumiProfileKey } from '../core/api';
import { readJsonFile } from './files';
import { tell } from './output';

export interface SettingOptions {
  durations?: string;
  parallelism?: number;
  engine?: PulumiProfileKey;
  guess?: Record<string, boolean>;
  fail?: string;
  createFirst?: string[];
  deleteFirst?: string[];
  replace?: string[];
}

async function readDurations(path: string): Promise<Record<string, number>> {
  return checkDurations(path, await readJsonFile(path));
}

export async function compareAsFlagged(investigation: Investigation, options: SettingOptions): Promise<Comparison> {
  const { parallelism, engine, guess: guesses, fail, createFirst, deleteFirst, replace } = options;
  const durations = options.durations === undefined ? undefined : await readDurations(options.durations);
  const comparison = compare(investigation, {
    durations,
    parallelism,
    engine,
    guesses,
    fail,
    createFirst,
    deleteFirst,
    replace,
  });
  if (comparison.warning) tell(comparison.warning);
  return comparison;
}
