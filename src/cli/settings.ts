import {
  checkDurations,
  compare,
  type Comparison,
  type ConfigEdit,
  type Investigation,
  type PulumiProfileKey,
  type Settings,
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
  afterApply?: boolean;
  only?: Side;
  allSucceed?: boolean;
}

async function readDurations(path: string): Promise<Record<string, number>> {
  return checkDurations(path, await readJsonFile(path));
}

export async function requestedSettings(options: SettingOptions): Promise<Partial<Settings>> {
  const { parallelism, engine, guess, fail, createFirst, deleteFirst, replace, edits, afterApply, only } = options;
  return {
    parallelism,
    engine,
    fail,
    createFirst,
    deleteFirst,
    replace,
    edits,
    afterApply,
    only,
    guesses: guess,
    durations: options.durations === undefined ? undefined : await readDurations(options.durations),
    playFailures: options.allSucceed ? false : undefined,
  };
}

export async function compareAsFlagged(investigation: Investigation, options: SettingOptions): Promise<Comparison> {
  const comparison = compare(investigation, await requestedSettings(options));
  if (comparison.warning) tell(comparison.warning);
  return comparison;
}
