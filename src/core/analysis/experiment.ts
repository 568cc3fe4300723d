/** Sets what the reader has altered against the real plan. */
import { at } from '../base/collections';
import type { Run } from '../engines/run';
import { findInstances } from '../model/lookup';
import type { Model } from '../model/model';
import { DEFAULT_SETTINGS, type Settings, type Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { imposersOf } from './findings/create-first';
import { absenceOf } from './lifetime';
import { altersPlan, predict, type Prediction } from './predict';

export interface ExperimentResult {
  /** Only durations or the parallelism are altered: all happens as planned, at another pace. */
  onlyPace: boolean;
  /** The blocks whose flag is switched. One that is switched off may have it imposed by a dependent. */
  switched: { instance: InstanceId; isOn: boolean; imposer?: InstanceId }[];
  effects: Record<Side, { real: Totals; tried: Totals }>;
}

export interface Totals {
  replacements: number;
  /** Summed over all replaced objects. */
  secondsAbsent: number;
  duration: number;
}

/** Guesses and the Pulumi profile are ways of reading the real plan, so they are no experiment. */
export function withoutExperiments({ engine, guesses, replay }: Settings): Settings {
  return { ...DEFAULT_SETTINGS, engine, guesses, replay };
}

export function playsFailure({ fail, unluckyOrder }: Settings): boolean {
  return fail !== null || unluckyOrder !== null;
}

export function experimentOf(given: Model, tried: Prediction): ExperimentResult | null {
  const { settings, model } = tried;
  const onlyPace = !altersPlan(settings) && !playsFailure(settings);
  const isRealPace = settings.parallelism === DEFAULT_SETTINGS.parallelism && !Object.keys(settings.durations).length;
  if (!given.plan || (onlyPace && isRealPace)) return null;
  const real = predict(given, withoutExperiments(settings));
  const effectOn = (side: Side): ExperimentResult['effects'][Side] => ({
    real: totalsOf(real.runs[side]),
    tried: totalsOf(tried.runs[side]),
  });
  const switchedTo = (isOn: boolean, addresses: string[]): ExperimentResult['switched'] =>
    addresses
      .flatMap((address) => findInstances(model, address)[0] ?? [])
      .map((instance) => ({ instance, isOn, imposer: imposersOf(tried, 'opentofu', instance)[0] }));
  const switched = [...switchedTo(true, settings.createFirst), ...switchedTo(false, settings.deleteFirst)];
  return { onlyPace, switched, effects: { opentofu: effectOn('opentofu'), pulumi: effectOn('pulumi') } };
}

function totalsOf(run: Run): Totals {
  const replaced = [...run.decisions.keys()].filter((id) => at(run.decisions, id).action === 'replace');
  const absences = replaced.flatMap((id) => absenceOf(run, id) ?? []);
  return {
    replacements: replaced.length,
    secondsAbsent: absences.reduce((sum, { from, to }) => sum + (to ?? run.duration) - from, 0),
    duration: run.duration,
  };
}
