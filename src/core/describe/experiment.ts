import type { ExperimentResult } from '../analysis/experiment';
import type { Prediction } from '../analysis/predict';
import { formatSeconds, plural } from '../base/words';
import { blockOf } from '../model/lookup';
import { DEFAULT_SETTINGS } from '../model/settings';
import { lifecycleHcl } from './hcl';

export interface Experiment extends Omit<ExperimentResult, 'switched'> {
  /** What was altered, and the HCL or flag that would do it for real. */
  changes: { text: string; hcl?: string; command?: string }[];
}

/** Beyond this many, durations are counted rather than listed. */
const MOST_DURATIONS_LISTED = 3;

export function describeExperiment(
  { model, settings }: Prediction,
  { switched, ...rest }: ExperimentResult,
): Experiment {
  const { replace, parallelism, fail, unluckyOrder } = settings;
  const tool = model.plan?.tool === 'Terraform' ? 'terraform' : 'tofu';
  const changes: Experiment['changes'] = switched.map(({ instance, isOn, imposer }) => {
    const effect =
      imposer === undefined
        ? ''
        : `, but ${blockOf(model, imposer).address} depends on it and imposes create-first all the same`;
    const text = `create_before_destroy is ${isOn ? 'on' : 'off'} for ${blockOf(model, instance).address}${effect}.`;
    return { text, hcl: lifecycleHcl(model, instance, `create_before_destroy = ${isOn}`) };
  });
  for (const address of replace) {
    changes.push({
      text: `${address} is replaced on request.`,
      command: `${tool} plan -replace='${address.replaceAll("'", String.raw`'\''`)}'`,
    });
  }
  const durations = Object.entries(settings.durations);
  if (durations.length > MOST_DURATIONS_LISTED)
    changes.push({ text: `${plural(durations.length, 'step')} take the time that you set.` });
  else
    for (const [step, seconds] of durations)
      changes.push({ text: `The step ${step} takes ${formatSeconds(seconds)}.` });
  if (parallelism !== DEFAULT_SETTINGS.parallelism) {
    changes.push({
      text: `At most ${plural(parallelism, 'step runs', 'steps run')} at once.`,
      command: `${tool} apply -parallelism=${parallelism}`,
    });
  }
  if (fail) changes.push({ text: `The step ${fail} fails.` });
  if (unluckyOrder) {
    const order = `By bad luck, ${unluckyOrder[0]} ends before ${unluckyOrder[1]} starts.`;
    changes.push({ text: `${order} Only the order is played, not the error or loss that it would bring.` });
  }
  return { ...rest, changes };
}
