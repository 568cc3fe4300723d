/** One question put to an investigation, as the command line and the library put it. */
import type { Analysis } from './analysis/analysis';
import { analyze } from './analysis/analyze';
import type { Investigation } from './investigation';
import { DEFAULT_SETTINGS, type Settings } from './settings';

export interface Comparison {
  /** OpenTofu against the chosen Pulumi profile. */
  chosen: Analysis;
  /** OpenTofu against pulumi-hcl, which the JSON report always holds. It is `chosen` unless another profile was. */
  standard: Analysis;
  /** About durations that fit no step. */
  warning: string | null;
}

/** What is not requested comes from a saved investigation, or else from the defaults. */
export async function compare({ model, saved }: Investigation, requested: Partial<Settings>): Promise<Comparison> {
  const given: Partial<Settings> = Object.fromEntries(
    Object.entries(requested).filter(([, value]) => value !== undefined),
  );
  const base = saved?.settings ?? DEFAULT_SETTINGS;
  const settings: Settings = { ...base, ...given, guesses: { ...base.guesses, ...given.guesses } };
  const checks = Object.keys(given).length > 0 ? await import('./input/requests') : null;

  checks?.checkExperiments(model, settings);
  const chosen = analyze(model, settings);
  const standard = settings.engine === 'pulumi-hcl' ? chosen : analyze(model, { ...settings, engine: 'pulumi-hcl' });
  const both = [...new Set([chosen, standard])];
  if (typeof given.fail === 'string') checks?.checkFailingStep(given.fail, both);
  if (given.guesses) {
    // One answer can make another question moot.
    const unanswered = analyze(model, { ...settings, guesses: base.guesses });
    checks?.checkGuesses(Object.keys(given.guesses), [...both, unanswered]);
  }
  return { chosen, standard, warning: (given.durations && checks?.unusedDurations(given.durations, both)) ?? null };
}
