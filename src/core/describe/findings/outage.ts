import { keptNameOf } from '../../analysis/findings/kept-name';
import type { OutageResult } from '../../analysis/findings/outage';
import type { Results } from '../../analysis/results';
import { dataIn } from '../../analysis/traits';
import { plural } from '../../base/words';
import { blockOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { downtimeOf } from '../consequences';
import { subjectsInWords } from '../nouns';
import { byCount, byEngine, describeInstances, engineName, enginesDo, shortName, type Wording } from '../wording';

export function describeOutage(results: Results, { cases, lead, sides, instances: ids }: OutageResult): Wording {
  const { model } = results;
  const onSide = (side: Side): InstanceId[] => cases.flatMap(({ id, sides: on }) => (on.includes(side) ? id : []));
  const [most = 'opentofu', fewest] = sides.toSorted((a, b) => onSide(b).length - onSide(a).length);
  const isAlike = !fewest || onSide(fewest).length === ids.length;
  const who = isAlike ? enginesDo(results, sides, 'destroys') : `${engineName(results.runs[most])} destroys`;
  const isStuck = ids.some(
    (id) => dataIn(model, id) || keptNameOf(results, id) || blockOf(model, id).declaresCreateFirst,
  );
  return {
    title:
      ids.length === 1
        ? `${shortName(model, lead.id)} is down until it is re-created`
        : `${plural(ids.length, 'resource')} are down while ${shortName(model, lead.root)} changes`,
    message: [
      `${who} ${describeInstances(model, isAlike ? ids : onSide(most))} before creating ${byCount(ids, 'it', 'them')} again.`,
      ...(isAlike
        ? []
        : [`On ${engineName(results.runs[fewest])} the gap is only for ${subjectsInWords(model, onSide(fewest))}.`]),
    ].join(' '),
    evidence: byEngine(results, (side) => (sides.includes(side) ? gapOn(results, side, onSide(side)) : null)),
    advice: isStuck
      ? 'Plan for the downtime, or build the new under another address and switch over.'
      : 'Plan for the downtime. Creating the new one first avoids it only where old and new can both exist.',
  };
}

function gapOn({ model, consequences }: Results, side: Side, ids: InstanceId[]): string | null {
  const { run, missing } = consequences()[side];
  const destroyed = new Set(missing.destroyed);
  const left = ids.filter((id) => destroyed.has(id));
  if (left.length)
    return `the apply fails, so ${subjectsInWords(model, left)} ${byCount(left, 'stays', 'stay')} destroyed.`;
  const length = downtimeOf(model, run, ids);
  return length && `down for ${length}.`;
}
