import {
  DEFAULT_SETTINGS,
  formatSeconds,
  plural,
  predict,
  totalsOf,
  type Analysis,
  type Experiment,
  type Settings,
  type Side,
} from '../../src/core/api';
import type { WorkerState } from './state';

/** Beyond this many, durations are counted rather than listed. */
const MOST_DURATIONS_LISTED = 3;

/**
 * The analysis calls only a change of the plan an experiment. The page also has to own up to a change of how the
 * plan is played: a duration, the parallelism, a failure or an unlucky order.
 */
export function wholeExperiment({ investigation, analysis }: WorkerState): Experiment | null {
  const changes = changesOfPlay(analysis);
  if (changes.length === 0) return analysis.experiment;

  const { engine, guesses, replay } = analysis.settings;
  const real = predict(investigation.model, { ...DEFAULT_SETTINGS, engine, guesses, replay });
  const effectOn = (side: Side): Experiment['effects'][Side] => ({
    real: totalsOf(real.runs[side]),
    tried: totalsOf(analysis.runs[side]),
  });
  return {
    changes: [...(analysis.experiment?.changes ?? []), ...changes],
    effects: { opentofu: effectOn('opentofu'), pulumi: effectOn('pulumi') },
  };
}

function changesOfPlay({ model: { plan }, settings }: Analysis): Experiment['changes'] {
  if (!plan) return [];
  const { parallelism, durations, fail, unluckyOrder } = settings;
  const changes = describeDurations(durations);
  if (parallelism !== DEFAULT_SETTINGS.parallelism) {
    const command = `${plan.tool === 'Terraform' ? 'terraform' : 'tofu'} apply -parallelism=${parallelism}`;
    changes.push({ text: `At most ${plural(parallelism, 'step runs', 'steps run')} at once.`, command });
  }
  if (fail) changes.push({ text: `The step ${fail} fails.` });
  if (unluckyOrder) {
    const order = `By bad luck, ${unluckyOrder[0]} ends before ${unluckyOrder[1]} starts.`;
    changes.push({ text: `${order} Only the order is played, not the error or loss that it would bring.` });
  }
  return changes;
}

function describeDurations(durations: Settings['durations']): Experiment['changes'] {
  const entries = Object.entries(durations);
  if (entries.length > MOST_DURATIONS_LISTED)
    return [{ text: `${plural(entries.length, 'step')} take the time that you set.` }];
  return entries.map(([step, seconds]) => ({ text: `The step ${step} takes ${formatSeconds(seconds)}.` }));
}
