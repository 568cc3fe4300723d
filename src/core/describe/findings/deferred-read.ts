import { orderingBlock, type DeferredReadResult } from '../../analysis/findings/deferred-read';
import type { Some } from '../../analysis/findings/finding';
import type { Prediction } from '../../analysis/predict';
import { at, groupBy, unique } from '../../base/collections';
import { listInWords, plural } from '../../base/words';
import { hasSource } from '../../engines/decision';
import { blockAddress, blockOf, titleOf, plannedArgument } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Block, InstanceId } from '../../model/stack';
import { byCount, describeInstances, examples, shortName, someOf, type Wording } from '../wording';

export function describeDeferredReads(
  prediction: Prediction,
  { cases: reads, causedBy: pending, forced, replaced, spared, checked }: DeferredReadResult,
): Wording {
  const { model, runs, sides, settings } = prediction;
  const isOneBlock = reads.every((id) => blockOf(model, id) === blockOf(model, reads[0]));
  const effects = [
    ...(replaced.length > 0 ? [plural(replaced.length, 'replacement')] : []),
    ...(forced.length > replaced.length ? [plural(forced.length - replaced.length, 'update')] : []),
  ];
  const awaited = pending.length > 0 ? describeInstances(model, pending) : 'a value that is known after apply';
  const kept = spared.length < replaced.length ? `${spared.length} of them` : byCount(spared, 'it', 'them');
  return {
    title:
      `${reads.length === 1 ? `${shortName(model, reads[0])} is` : `${plural(reads.length, 'data source')} are`} ` +
      `read during the apply${replaced.length > 0 ? `, forcing ${effects[0]}` : ''}`,
    message: [
      `${isOneBlock ? describeInstances(model, reads) : plural(reads.length, 'data source')} must wait for ${awaited}.`,
      ...(effects.length > 0
        ? [`The result is known after apply, so ${runs.opentofu.label} plans ${listInWords(effects)}.`]
        : []),
      ...(checked.length > 0 ? ['Conditions on the result are unchecked until then.'] : []),
    ].join(' '),
    evidence: [
      ...examples([...groupBy(reads, (id) => blockOf(model, id)).values()], (ids) => whyDeferred(prediction, ids)),
      ...(replaced.length > 0 ? [`Replaced: ${someOf(unique(replaced.map((id) => blockAddress(model, id))))}.`] : []),
      ...(spared.length > 0 && sides.includes('pulumi') ? [`Pulumi keeps ${kept} if the result is the same.`] : []),
      ...checked.flatMap(checksOf),
      ...(reads.length > settings.parallelism ? [`At most ${settings.parallelism} reads run at once.`] : []),
    ],
    advice: adviceFor(model, reads, replaced.length > 0 || checked.length > 0),
  };
}

const STATUS_WORDS = new Map([
  ['unknown', 'undecided'],
  ['pass', 'passing so far'],
  ['fail', 'failing'],
  ['error', 'in error'],
]);

function whyDeferred({ model, runs }: Prediction, reads: InstanceId[]): string {
  const id = at(reads, 0);
  const subject = describeInstances(model, reads);
  const source = at(runs.opentofu.decisions, id).reasons.find(hasSource)?.source;
  const unknown = unknownArgument(model, id);
  const other = source === undefined ? 'a pending change' : titleOf(model, source);
  if (unknown) return `${subject}: ${unknown} is known after apply.`;
  const block = orderingBlock(model, blockOf(model, id));
  return `${subject}: ${block?.kind === 'module' ? `depends_on on ${block.address} makes it wait for` : 'depends on'} ${other}.`;
}

function checksOf({ address, checks }: Block): string[] {
  if (!checks?.instances.length)
    return [`Conditions of ${address}: undecided; the plan does not know their instances yet.`];
  const byStatus = [...groupBy(checks.instances, ({ status }) => status)];
  return byStatus
    .toSorted(([a], [b]) => Number(a === 'pass') - Number(b === 'pass'))
    .map(
      ([status, instances]) =>
        `Conditions ${STATUS_WORDS.get(status) ?? status} for ${instances.length} of ${plural(checks.instances.length, 'instance')}: ` +
        `${someOf(instances.map((instance) => instance.address))}.`,
    );
}

function adviceFor(model: Model, reads: Some<InstanceId>, hasEffects: boolean): string {
  const ordered = reads.find((id) => !unknownArgument(model, id));
  const block = ordered === undefined ? null : orderingBlock(model, blockOf(model, ordered));
  if (block?.kind === 'module')
    return `depends_on on ${block.address} delays every read in it. Pass in the values that it looks up instead.`;
  return hasEffects
    ? 'Use the resource’s own attributes instead of looking it up, or apply its change first with -target.'
    : 'Nothing has to change, but an error in the read shows only during the apply.';
}

/** Without one, it could have been read while planning. */
function unknownArgument(model: Model, id: InstanceId): string | undefined {
  return at(model.instances, id).arguments.find(({ path }) => plannedArgument(model, id, path) === 'unknown')?.path;
}
