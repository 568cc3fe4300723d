/** One question put to an investigation, as the command line and the library put it. */
import { engineFor } from './analysis/predict';
import { analyze, type Analysis } from './describe/analysis';
import { jsonChanges, jsonReport, type JsonReport } from './describe/reports/json';
import { DEFAULT_SETTINGS, type Settings } from './model/settings';
import { checkExperiments, checkFailingStep, checkGuesses, unusedDurations } from './requests';
import type { Investigation } from './saved/format';

export interface Comparison {
  /** OpenTofu against the chosen Pulumi profile. */
  chosen: Analysis;
  /** The JSON report always holds OpenTofu and pulumi-hcl, whatever is chosen. */
  json(triesAllFixes?: boolean, withChanges?: boolean): JsonReport;
  /** About durations that fit no step. */
  warning: string | null;
}

/** What is not requested comes from a saved investigation, or else from the defaults. */
export function settingsFor({ model, saved }: Investigation, requested: Partial<Settings>): Settings {
  const given: Partial<Settings> = Object.fromEntries(
    Object.entries(requested).filter(([, value]) => value !== undefined),
  );
  const base = saved?.settings ?? DEFAULT_SETTINGS;
  const settings: Settings = { ...base, ...given, guesses: { ...base.guesses, ...given.guesses } };
  checkExperiments(model, settings);
  return settings;
}

export function compare(investigation: Investigation, given: Partial<Settings>): Comparison {
  const { model, saved } = investigation;
  const settings = settingsFor(investigation, given);
  const chosen = analyze(model, settings);
  const variant = (change: Partial<Settings>): Analysis => {
    const engine = engineFor(model, { ...settings, ...change });
    const isSame = settings.only === null && engine === chosen.settings.engine;
    return isSame ? chosen : analyze(model, { ...settings, only: null, ...change });
  };
  const standard = variant({ engine: 'pulumi-hcl' });
  const json: Comparison['json'] = (triesAllFixes, withChanges) => ({
    ...jsonReport(
      standard,
      chosen.settings.engine === standard.settings.engine ? undefined : variant({}),
      triesAllFixes,
    ),
    ...(withChanges && { changes: jsonChanges(chosen, investigation.details) }),
  });
  const both = [...new Set([chosen, standard])];
  if (typeof given.fail === 'string') checkFailingStep(given.fail, both);
  const unasked = Object.keys(given.guesses ?? {}).filter((id) => !chosen.guesses.some((guess) => guess.id === id));
  // One answer can make another question moot.
  if (unasked.length > 0)
    checkGuesses(unasked, [...both, analyze(model, { ...settings, guesses: saved?.settings.guesses ?? {} })]);
  return { chosen, json, warning: given.durations ? unusedDurations(given.durations, both) : null };
}
