import type { DeferredReadResult } from '../../analysis/findings/deferred-read';
import type { Some } from '../../analysis/findings/finding';
import type { Prediction } from '../../analysis/predict';
import { at, groupBy, unique } from '../../base/collections';
import { listInWords, plural } from '../../base/words';
import { hasSource } from '../../engines/decision';
import { blockAddress, blockOf, nameOf, plannedArgument } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Block, InstanceId } from '../../model/stack';
import { blockWith } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { byCount, describeInstances, examples, shortName, someOf } from '../wording';

export function describeDeferredReads(
  prediction: Prediction,
  { cases: reads, causedBy: pending, forced, replaced, spared, checked }: DeferredReadResult,
): Wording {
  const { model, settings } = prediction;
  const run = prediction.runs.opentofu;
  const isOneBlock = reads.every((id) => blockOf(model, id) === blockOf(model, reads[0]));
  const effects = [
    ...(replaced.length > 0 ? [plural(replaced.length, 'replacement')] : []),
    ...(forced.length > replaced.length ? [plural(forced.length - replaced.length, 'planned update')] : []),
  ];
  const reason =
    pending.length > 0
      ? `${describeInstances(model, pending)} ${byCount(pending, 'has a change', 'have changes')} pending`
      : `something that ${byCount(reads, 'it depends', 'they depend')} on is not known yet`;
  return {
    title:
      `${reads.length === 1 ? `${shortName(model, reads[0])} is` : `${plural(reads.length, 'data source')} are`} ` +
      `read during the apply${replaced.length > 0 ? `, forcing ${effects[0]}` : ''}`,
    message: [
      `${isOneBlock ? describeInstances(model, reads) : plural(reads.length, 'data source')} cannot be read until the apply, because ${reason}.`,
      ...(effects.length > 0 ? [`The unknown result causes ${listInWords(effects)} on ${run.label}.`] : []),
      ...(checked.length > 0
        ? ['Conditions on the result are undecided until then, which is neither an error nor a pass.']
        : []),
    ].join(' '),
    evidence: [
      ...examples([...groupBy(reads, (id) => blockOf(model, id)).values()], (ids) => whyDeferred(prediction, ids)),
      ...(replaced.length > 0
        ? [`Replaced for that reason: ${someOf(unique(replaced.map((id) => blockAddress(model, id))))}.`]
        : []),
      ...(spared.length > 0
        ? [
            `${prediction.runs.pulumi.label} decides on the real result, and leaves ${spared.length < replaced.length ? `${spared.length} of them` : byCount(spared, 'it', 'them')} alone if it comes back the same.`,
          ]
        : []),
      ...checked.flatMap(checksOf),
      ...(reads.length > settings.parallelism
        ? [`The reads run concurrently, at most ${settings.parallelism} at a time.`]
        : []),
    ],
    remedy: remedyFor(model, reads, replaced.length > 0 || checked.length > 0),
  };
}

const STATUS_WORDS = new Map([
  ['unknown', 'undecided'],
  ['pass', 'passing so far, to be checked again after the read,'],
  ['fail', 'failing'],
  ['error', 'in error'],
]);

function whyDeferred({ model, runs }: Prediction, reads: InstanceId[]): string {
  const id = at(reads, 0);
  const subject = describeInstances(model, reads);
  const source = at(runs.opentofu.decisions, id).reasons.find(hasSource)?.source;
  const unknown = unknownArgument(model, id);
  const other = source === undefined ? 'a pending change' : nameOf(model, source);
  if (unknown) return `${subject}: ${unknown} is unknown in the plan.`;
  const call = orderingCall(model, blockOf(model, id));
  return `${subject}: ${call ? `depends_on on ${call.address} makes it wait for` : 'depends on'} ${other}.`;
}

function hasDependsOn({ links }: Block): boolean {
  return links.some(({ role }) => role === 'depends_on');
}

/** The module call whose `depends_on` holds the read back, unless it has its own. */
function orderingCall(model: Model, block: Block): Block | null {
  if (hasDependsOn(block)) return null;
  for (let call = block.module; call !== null; call = at(model.blocks, call).module) {
    if (hasDependsOn(at(model.blocks, call))) return at(model.blocks, call);
  }
  return null;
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

function remedyFor(model: Model, reads: Some<InstanceId>, hasEffects: boolean): Remedy {
  const ordered = reads.find((id) => !unknownArgument(model, id));
  const call = ordered === undefined ? null : orderingCall(model, blockOf(model, ordered));
  if (call) {
    return {
      text: `depends_on on a module defers every data source in it. Remove it from ${call.address}, and pass in the values that the module looks up.`,
      hcl: `module "${call.name}" {\n  # Remove depends_on, and pass ids and names in as arguments.\n}`,
    };
  }
  if (ordered !== undefined && hasDependsOn(blockOf(model, ordered))) {
    return {
      text: 'If what it looks up exists already, remove depends_on so that it is read while planning. Otherwise use the attributes of the resource itself.',
      hcl: blockWith(model, ordered, ['# Remove depends_on.']),
    };
  }
  return {
    text: hasEffects
      ? 'Use the attributes of the managed resource instead of looking it up, or apply the pending change first with -target.'
      : 'Nothing has to change. Expect the result, or an error in the read, only during the apply.',
  };
}

/** Without one, it could have been read while planning. */
function unknownArgument(model: Model, id: InstanceId): string | undefined {
  return at(model.instances, id).arguments.find(({ path }) => plannedArgument(model, id, path) === 'unknown')?.path;
}
