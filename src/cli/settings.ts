import {
  checkDurations,
  compare,
  InputError,
  type Comparison,
  type ConfigEdit,
  type Investigation,
  type PulumiProfileKey,
  type Settings,
  type SharedSettings,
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

const FOR_ONE_PLAN = [
  'durations',
  'guess',
  'fail',
  'createFirst',
  'deleteFirst',
  'replace',
  'edits',
  'afterApply',
] as const;

/** For several plans at once. */
export function sharedSettings(options: SettingOptions): SharedSettings {
  const given = FOR_ONE_PLAN.find((name) => options[name] !== undefined);
  if (given) {
    const flag = options.edits?.[0]?.kind ?? given.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new InputError(`--${flag}`, 'is about one plan, and several were given', 'Choose one with --stack.');
  }
  const { engine, only, parallelism, allSucceed } = options;
  return { engine, only, parallelism, playFailures: allSucceed ? false : undefined };
}

export async function compareAsFlagged(investigation: Investigation, options: SettingOptions): Promise<Comparison> {
  const comparison = compare(investigation, await requestedSettings(options));
  if (comparison.warning) tell(comparison.warning);
  return comparison;
}
