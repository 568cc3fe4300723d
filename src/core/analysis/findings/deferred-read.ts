import { traitsOf } from '../../catalog/traits';
import type { Reason } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { Block, InstanceId, Model } from '../../model/model';
import { at, groupBy, pushTo, unique } from '../../base/collections';
import { listInWords, plural } from '../../base/words';
import type { Prediction, Remedy } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding } from './finding';
import { blockWith } from '../../describe/hcl';
import * as parts from './parts';
import { descentOf, hasOwnReason } from './roots';

const STATUS_WORDS = new Map([
  ['unknown', 'undecided'],
  ['pass', 'passing so far, to be checked again after the read,'],
  ['fail', 'failing'],
  ['error', 'in error'],
]);

export function findDeferredReads(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const run = prediction.runs.opentofu;
  const all = [...run.decisions.keys()];
  // A data source in a `check` block is meant to be read after the apply.
  const reads = all.filter((id) => at(run.decisions, id).action === 'read' && !blockOf(model, id).inCheck);
  if (reads.length === 0) return [];

  const forcedBy = new Map<InstanceId, InstanceId[]>();
  for (const id of all) {
    const { existed, action } = at(model.instances, id);
    const read = existed && (action === 'replace' || action === 'update') ? descentOf(run, id).read : null;
    if (read !== null && !hasOwnReason(run, id)) pushTo(forcedBy, read, id);
  }
  const matters = (id: InstanceId): boolean => {
    const { type, hasConditions } = blockOf(model, id);
    if (hasConditions || forcedBy.has(id)) return true;
    // Terraform 0.13 lists reads that it has made already; nothing pending stands behind those.
    const isHeldBack =
      at(model.instances, id).actionReason !== undefined || blockOf(model, descentOf(run, id).root).kind === 'resource';
    return isHeldBack && !traitsOf(type).local;
  };
  return parts
    .foldBy(reads, (id) => parts.blockAddress(model, descentOf(run, id).root))
    .filter(([, group]) => group.some(matters))
    .map(([key, group]) =>
      describe(
        prediction,
        key,
        group,
        group.flatMap((id) => forcedBy.get(id) ?? []),
      ),
    );
}

/** Its arguments are known, so it could have been read while planning. */
function isOnlyOrdered(model: Model, id: InstanceId): boolean {
  return at(model.instances, id).arguments.every(({ planned }) => planned !== 'unknown');
}

function describe(prediction: Prediction, key: string, reads: parts.Some<InstanceId>, forced: InstanceId[]): Finding {
  const { model, settings } = prediction;
  const run = prediction.runs.opentofu;
  const roots = reads.map((id) => descentOf(run, id).root);
  const sources = reads.flatMap((id) => at(run.decisions, id).reasons.flatMap(sourceOf));
  const pending = unique([...roots, ...sources]).filter((id) => blockOf(model, id).kind === 'resource');
  const replaced = forced.filter((id) => at(run.decisions, id).action === 'replace');
  const spared = replaced.filter((id) => parts.decisionOf(prediction, 'pulumi', id).action !== 'replace');
  const checked = unique(reads.map((id) => blockOf(model, id))).filter((block) => block.hasConditions || block.checks);
  const isOneBlock = reads.every((id) => blockOf(model, id) === blockOf(model, reads[0]));
  const effects = [
    ...(replaced.length > 0 ? [plural(replaced.length, 'replacement')] : []),
    ...(forced.length > replaced.length ? [plural(forced.length - replaced.length, 'planned update')] : []),
  ];
  const reason =
    pending.length > 0
      ? `${describeInstances(model, pending)} ${parts.byCount(pending, 'has a change', 'have changes')} pending`
      : `something that ${parts.byCount(reads, 'it depends', 'they depend')} on is not known yet`;

  return {
    id: `deferred-read ${key}`,
    kind: 'deferred-read',
    severity: replaced.length > 0 ? 'high' : checked.length > 0 ? 'medium' : 'low',
    sides: spared.length > 0 && spared.length === replaced.length ? ['opentofu'] : prediction.sides,
    title:
      `${reads.length === 1 ? `${parts.shortName(model, reads[0])} is` : `${plural(reads.length, 'data source')} are`} ` +
      `read during the apply${replaced.length > 0 ? `, forcing ${effects[0]}` : ''}`,
    message: [
      `${isOneBlock ? describeInstances(model, reads) : plural(reads.length, 'data source')} cannot be read until the apply, because ${reason}.`,
      ...(effects.length > 0 ? [`The unknown result causes ${listInWords(effects)} on ${run.label}.`] : []),
      ...(checked.length > 0
        ? ['Conditions on the result are undecided until then, which is neither an error nor a pass.']
        : []),
    ].join(' '),
    evidence: [
      ...parts.examples([...groupBy(reads, (id) => blockOf(model, id)).values()], (ids) =>
        whyDeferred(prediction, ids),
      ),
      ...(replaced.length > 0
        ? [`Replaced for that reason: ${parts.someOf(unique(replaced.map((id) => parts.blockAddress(model, id))))}.`]
        : []),
      ...(spared.length > 0
        ? [
            `${prediction.runs.pulumi.label} decides on the real result, and leaves ${spared.length < replaced.length ? `${spared.length} of them` : parts.byCount(spared, 'it', 'them')} alone if it comes back the same.`,
          ]
        : []),
      ...checked.flatMap(checksOf),
      ...(reads.length > settings.parallelism
        ? [`The reads run concurrently, at most ${settings.parallelism} at a time.`]
        : []),
    ],
    remedy: remedyFor(model, reads, replaced.length > 0 || checked.length > 0),
    instances: [...reads, ...replaced],
    causedBy: pending,
    moment: parts.momentOf(prediction, 'opentofu', at(run.decisions, reads[0]).apply),
    ...parts.weakest(reads.map((id) => at(run.decisions, id))),
  };
}

function sourceOf(reason: Reason): InstanceId[] {
  return 'source' in reason ? [reason.source] : [];
}

function whyDeferred({ model, runs }: Prediction, reads: InstanceId[]): string {
  const id = at(reads, 0);
  const subject = describeInstances(model, reads);
  const [source] = at(runs.opentofu.decisions, id).reasons.flatMap(sourceOf);
  const unknown = at(model.instances, id).arguments.find(({ planned }) => planned === 'unknown');
  const other = source === undefined ? 'a pending change' : nameOf(model, source);
  if (unknown) return `${subject}: ${unknown.path} is unknown in the plan.`;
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
        `${parts.someOf(instances.map((instance) => instance.address))}.`,
    );
}

function remedyFor(model: Model, reads: parts.Some<InstanceId>, hasEffects: boolean): Remedy {
  const ordered = reads.find((id) => isOnlyOrdered(model, id));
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
