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
import { byCount, describeInstances, engineName, enginesDo, shortName, type Wording } from '../wording';

export function describeOutage(results: Results, { cases, lead, sides, instances: ids }: OutageResult): Wording {
  const { model } = results;
  const needless = results.sides.includes('pulumi') && sides.length > 1 ? cases.filter((one) => one.needless) : [];
  const isStuck = ids.some(
    (id) => dataIn(model, id) || keptNameOf(results, id) || blockOf(model, id).declaresCreateFirst,
  );
  return {
    title:
      ids.length === 1
        ? `${shortName(model, lead.id)} is down until it is re-created`
        : `${plural(ids.length, 'resource')} are down while ${shortName(model, lead.root)} changes`,
    message: [
      `${enginesDo(results, sides, 'destroys')} ${describeInstances(model, ids)} before creating ${byCount(ids, 'it', 'them')} again.`,
      ...(needless.length > 0 ? [`Pulumi keeps ${needless.length} of them.`] : []),
    ].join(' '),
    evidence: sides.flatMap((side) =>
      gapOn(
        results,
        side,
        cases.flatMap(({ id, sides: on }) => (on.includes(side) ? id : [])),
      ),
    ),
    advice: isStuck
      ? 'Plan for the downtime, or build the new under another address and switch over.'
      : 'Plan for the downtime. create_before_destroy avoids it only where old and new can both exist.',
  };
}

function gapOn({ model, consequences }: Results, side: Side, ids: InstanceId[]): string[] {
  const { run, missing } = consequences()[side];
  const destroyed = new Set(missing.destroyed);
  const left = ids.filter((id) => destroyed.has(id));
  if (left.length)
    return [
      `${engineName(run)}: the apply fails, so ${subjectsInWords(model, left)} ${byCount(left, 'stays', 'stay')} destroyed.`,
    ];
  const length = downtimeOf(model, run, ids);
  return length ? [`${engineName(run)}: down for ${length}.`] : [];
}
