import type { ExperimentResult, Totals } from '../analysis/experiment';
import { imposersOf } from '../analysis/findings/imposers';
import type { Prediction } from '../analysis/predict';
import { groupBy } from '../base/collections';
import { formatSeconds, plural } from '../base/words';
import { blockAddress, findInstances, speaksPulumi, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import { DEFAULT_SETTINGS, editsOf, type ConfigEdit, type Side } from '../model/settings';
import { endingOf } from './consequences';
import { editsInWords } from './fixes';
import { hclOf } from './hcl';

export interface Experiment {
  onlyPace: boolean;
  /** By engine: "5 replaced · 2 lose data", for the real plan and for this one. */
  effects: Record<Side, { real: string; tried: string }>;
  /** What was altered, and the HCL or flag that would do it for real. */
  changes: { text: string; hcl?: string; command?: string }[];
}

/** Beyond this many, durations are counted rather than listed. */
const MOST_DURATIONS_LISTED = 3;

/** `given` is the model of the real plan. */
export function describeExperiment(
  given: Model,
  tried: Prediction,
  { onlyPace, effects }: ExperimentResult,
): Experiment {
  const { replace, parallelism, fail, unluckyOrder } = tried.settings;
  const { settings, model } = tried;
  const tool = model.plan?.tool === 'Terraform' ? 'terraform' : 'tofu';
  const changes: Experiment['changes'] = Array.from(
    groupBy(editsOf(settings), ({ kind }) => kind).values(),
    (edits) => ({
      text: [editsInWords(given, edits), ...edits.flatMap((edit) => overruling(tried, edit))].join(' '),
      hcl: hclOf(given, edits),
    }),
  );
  if (settings.afterApply)
    changes.push({
      text: `Take the plan${changes.length && !settings.edits.every(({ kind }) => kind === 'change') ? ' and these edits' : ''} as applied.`,
    });
  for (const address of replace) {
    const [id] = model.plan?.program ? findInstances(given, address) : [];
    const urn = given.instances[id ?? -1]?.urn;
    changes.push({
      text: `Replace ${id !== undefined && speaksPulumi(model) ? titleOf(given, id) : address}.`,
      command: `${urn ? 'pulumi up --replace ' : `${tool} plan -replace=`}'${(urn ?? address).replaceAll("'", String.raw`'\''`)}'`,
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
      command: model.plan?.program
        ? `pulumi up --parallel ${parallelism}`
        : `${tool} apply -parallelism=${parallelism}`,
    });
  }
  if (fail) changes.push({ text: `The step ${fail} fails.` });
  if (unluckyOrder) changes.push({ text: `By bad luck, ${unluckyOrder[0]} ends before ${unluckyOrder[1]} starts.` });
  const inWords = ({ replacements, consequences }: Totals): string =>
    `${plural(replacements, 'replacement')}, ${endingOf(consequences).text}`;
  const effectOn = (side: Side): Experiment['effects'][Side] => ({
    real: inWords(effects[side].real),
    tried: inWords(effects[side].tried),
  });
  return { onlyPace, changes, effects: { opentofu: effectOn('opentofu'), pulumi: effectOn('pulumi') } };
}

function overruling(tried: Prediction, { kind, address }: ConfigEdit): string[] {
  const [id] = kind === 'delete-first' ? findInstances(tried.model, address) : [];
  const [imposer] = id === undefined ? [] : imposersOf(tried, 'opentofu', id);
  return imposer === undefined ? [] : [`It still inherits it from ${blockAddress(tried.model, imposer)}.`];
}
