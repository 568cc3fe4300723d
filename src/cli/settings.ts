import {
  checkDurations,
  compare,
  type Comparison,
  type ConfigEdit,
  type Investigation,
  type PulumiProfileKey,
  type Side,
} from '../core/api';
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
  /** All the flags for other edits, in the order given. */
  edits?: ConfigEdit[];
  only?: Side;
  allSucceed?: boolean;
}

async function readDurations(path: string): Promise<Record<string, number>> {
  return checkDurations(path, await readJsonFile(path));
}

export async function compareAsFlagged(investigation: Investigation, options: SettingOptions): Promise<Comparison> {
  const {
    parallelism,
    engine,
    guess: guesses,
    fail,
    createFirst,
    deleteFirst,
    replace,
    edits,
    only,
    allSucceed,
  } = options;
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
    edits,
    only,
    playFailures: allSucceed ? false : undefined,
  });
  if (comparison.warning) tell(comparison.warning);
  return comparison;
}
