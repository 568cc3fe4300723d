import { keptNameOf } from '../../analysis/findings/kept-name';
import type { OutageResult } from '../../analysis/findings/outage';
import { absenceOf, stepsLengtheningGap } from '../../analysis/lifetime';
import type { Prediction } from '../../analysis/predict';
import { at, unique } from '../../base/collections';
import { formatSeconds, plural } from '../../base/words';
import { traitsOf } from '../../catalog/traits';
import { blockOf, nameOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Wording } from '../remedies';
import { byCount, describeInstances, onEngines, shortName, someOf } from '../wording';
import { outageRemedy } from './outage-remedy';

export function describeOutage(prediction: Prediction, { cases, lead, sides, instances: ids }: OutageResult): Wording {
  const { model } = prediction;
  const roots = unique(cases.map(({ root }) => root));
  const needless = cases.filter((one) => one.needless).map(({ id }) => id);
  const [is, it] = ids.length === 1 ? ['is', 'its replacement is'] : ['are', 'their replacements are'];
  return {
    title: lead.data
      ? `${shortName(model, lead.id)} loses ${lead.data.what}`
      : `${ids.length === 1 ? `${shortName(model, lead.id)} is` : `${plural(ids.length, 'resource')} are`} gone for a while` +
        (ids.length === 1 ? '' : ` because of ${shortName(model, lead.root)}`),
    message: [
      `${onEngines(prediction, sides)}, ${describeInstances(model, ids)} ${is} deleted before ${it} created.`,
      ...(lead.data ? [`${byCount(ids, 'It', 'Each')} loses ${lead.data.what}.`] : []),
      ...lingeringName(prediction, lead.id),
      ...(ids.includes(lead.root) ? [] : [`The cause is the change to ${describeInstances(model, roots)}.`]),
      ...(needless.length > 0 ? [needlessSentence(prediction, needless, ids)] : []),
    ].join(' '),
    evidence: sides.flatMap((side) =>
      gapsOn(
        prediction,
        side,
        cases.filter((one) => one.sides.includes(side)).map(({ id }) => id),
      ),
    ),
    remedy: outageRemedy(prediction, { ids, needless, side: lead.sides[0], holdsData: lead.data !== null }),
  };
}

function lingeringName(prediction: Prediction, id: InstanceId): string[] {
  const { nameLingers } = traitsOf(blockOf(prediction.model, id).type);
  return nameLingers && keptNameOf(prediction, id)
    ? [`Its name stays taken ${nameLingers}, so the create may fail.`]
    : [];
}

function needlessSentence({ runs }: Prediction, needless: InstanceId[], all: InstanceId[]): string {
  const which = needless.length === all.length ? byCount(all, 'it', 'them') : `${needless.length} of them`;
  return `Only a value that is unknown in the plan replaces ${which}; if that comes back the same, ${runs.pulumi.label} does not.`;
}

function gapsOn({ model, runs }: Prediction, side: Side, ids: InstanceId[]): string[] {
  const run = runs[side];
  const gaps = ids.flatMap((id) => {
    const absence = absenceOf(run, id);
    return absence ? { id, seconds: (absence.to ?? Infinity) - absence.from } : [];
  });
  const [longest] = gaps.sort((a, b) => b.seconds - a.seconds);
  if (!longest) return [];
  const count = ids.length > 1 ? `of ${plural(ids.length, 'object')}, ` : '';
  const subject = `${run.label}: ${count}${nameOf(model, longest.id)}`;
  if (longest.seconds === Infinity) return [`${subject} stays deleted, because the run fails.`];
  const between = stepsLengtheningGap(run, longest.id).map(({ id }) => id);
  const wait = between.length > 0 ? ` Its create has to wait for ${someOf(between)}.` : '';
  const about = run.steps[at(run.decisions, longest.id).apply ?? -1]?.timing === 'estimated' ? 'an estimated ' : '';
  return [`${subject} is gone${count && ' longest,'} for ${about}${formatSeconds(longest.seconds)}.${wait}`];
}
