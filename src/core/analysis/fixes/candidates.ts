/** The edits that might cure a finding or a difference, the likeliest first. None is offered before it is tried. */
import { at, groupBy, own, unique } from '../../base/collections';
import { topOf } from '../../base/paths';
import { hasSource, type Reason } from '../../engines/decision';
import { blockAddress, blockOf, nameOf, plannedArgument, plannedOf, speaksPulumi, survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Shift } from '../../model/names';
import type { ConfigEdit, Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { decidingReasons, descentOf } from '../causes';
import type { OutcomeResult } from '../divergences';
import type { FindingResult, Hazard } from '../findings';
import { orderingBlock } from '../findings/deferred-read';
import { decisionOf } from '../findings/finding';
import { imposersOf } from '../findings/imposers';
import { keysOf, positionOf } from '../findings/index-shift';
import { keptNameOf } from '../findings/kept-name';
import type { Prediction } from '../predict';
import { dataIn, traitsAt } from '../traits';

export type Candidate = ConfigEdit[];

/** A fix that touches more blocks than this is a rewrite, which is for the reader to plan. */
const MOST_BLOCKS = 4;

function onBlocks(model: Model, kind: ConfigEdit['kind'], ids: InstanceId[]): Candidate {
  return unique(ids.map((id) => blockAddress(model, id))).map((address) => ({ kind, address }));
}

/** The one address by which each reader can name its target: the block's if keys pair up, else the one instance's. */
function sharedTarget(model: Model, pairs: [reader: InstanceId, target: InstanceId][]): string | undefined {
  const ends = pairs.map((pair) => pair.map((id) => at(model.instances, id)));
  const [first] = pairs;
  if (!first) return undefined;
  if (!speaksPulumi(model) && ends.some(([reader, target]) => reader?.moduleAddress !== target?.moduleAddress))
    return undefined;
  if (pairs.some(([, target]) => blockOf(model, target) !== blockOf(model, first[1]))) return undefined;
  if (ends.every(([reader, target]) => target?.key === undefined || target.key === reader?.key))
    return blockAddress(model, first[1]);
  return pairs.every(([, target]) => target === first[1]) ? nameOf(model, first[1]) : undefined;
}

/** One edit for each reading block, or none at all if one of them cannot name its targets. */
function referring<Case>(
  model: Model,
  cases: Case[],
  ends: (one: Case) => [reader: InstanceId, target: InstanceId],
  edit: (one: Case) => Omit<ConfigEdit, 'address'>,
): Candidate {
  const keyOf = (one: Case): string => `${blockAddress(model, ends(one)[0])} ${JSON.stringify(edit(one))}`;
  const edits = Array.from(groupBy(cases, keyOf).values(), (alike) => {
    const first = at(alike, 0);
    return {
      ...edit(first),
      address: blockAddress(model, ends(first)[0]),
      target: sharedTarget(model, alike.map(ends)),
    };
  });
  return edits.every(({ target }) => target !== undefined) ? edits : [];
}

type Reading = Extract<Reason, { argument: string; source: InstanceId }>;

/** The forcing arguments that replace it although their values stay, if there is no other reason. */
function needlessReads(prediction: Prediction, side: Side, id: InstanceId): Reading[] {
  const { model } = prediction;
  const decision = decisionOf(prediction, side, id);
  const reasons = decision.action === 'replace' ? decidingReasons(decision) : [];
  const reads = reasons.filter((reason): reason is Reading => hasSource(reason) && 'argument' in reason);
  const isKeptOnPulumi = decisionOf(prediction, 'pulumi', id).action !== 'replace';
  const stays = (read: Reading): boolean =>
    isKeptOnPulumi ||
    plannedArgument(model, id, read.argument) === 'same' ||
    steadySource(prediction, read) !== undefined;
  return reads.length === reasons.length && reads.every(stays) ? reads : [];
}

/** A resource that holds the same value under the same name, and is not replaced. */
function steadySource({ model }: Prediction, { source, attribute }: Reading): InstanceId | undefined {
  const sharers = own(at(model.instances, source).attributes, attribute ?? '')?.shape?.sharedWith;
  return sharers?.find((id) => ['no-op', 'update'].includes(plannedOf(model, id).action));
}

/** Edits under which nothing replaces these. They go where the needless replacements begin. */
function avoiding(prediction: Prediction, side: Side, ids: readonly InstanceId[]): Candidate[] {
  const { model } = prediction;
  const starts = new Map<InstanceId, Reading[]>();
  const pending = new Set(ids);
  for (const id of pending) {
    const reads = needlessReads(prediction, side, id);
    const upstream = reads.filter(({ source }) => needlessReads(prediction, side, source).length > 0);
    for (const { source } of upstream) pending.add(source);
    if (reads.length > upstream.length)
      starts.set(
        id,
        reads.filter((read) => !upstream.includes(read)),
      );
  }
  const cases = [...starts].flatMap(([id, reads]) =>
    reads.map((read) => ({ id, read, steady: steadySource(prediction, read) })),
  );
  const isSteady = cases.every(({ steady, read }) => steady !== undefined && !read.argument.includes('.'));
  const ignored = groupBy(cases, ({ id, read }) => `${blockAddress(model, id)} ${topOf(read.argument)}`);
  return [
    ...undeferring(
      prediction,
      [...starts.keys()].flatMap((id) => descentOf(prediction, 'opentofu', id).read ?? []),
    ),
    isSteady
      ? referring(
          model,
          cases,
          ({ id, steady = id }) => [id, steady],
          ({ read }) => ({ kind: 'read-from', argument: read.argument, attribute: read.attribute ?? undefined }),
        )
      : [],
    Array.from(ignored.values(), (alike): ConfigEdit => {
      const { id, read } = at(alike, 0);
      return { kind: 'ignore-changes', address: blockAddress(model, id), argument: topOf(read.argument) };
    }),
  ];
}

/** A read may be looking for what it waits for, so its `depends_on` stays if that is yet to be made. */
function undeferring(prediction: Prediction, reads: InstanceId[]): Candidate[] {
  const { model } = prediction;
  const isMade = (id: InstanceId): boolean =>
    ['create', 'replace'].includes(decisionOf(prediction, 'opentofu', id).action);
  const awaited = unique(reads.flatMap((id) => at(model.instances, id).orderedAfter.map(({ group }) => group)));
  if (awaited.some((group) => at(model.groups, group).some(isMade))) return [];
  const blocks = unique(
    unique(reads.map((id) => blockOf(model, id))).flatMap((block) => orderingBlock(model, block) ?? []),
  );
  return [blocks.map(({ address }) => ({ kind: 'drop-depends-on', address }))];
}

/** A new store would be empty, so it is no cure to have it sooner. */
function creatingFirst(prediction: Prediction, ids: InstanceId[]): Candidate[] {
  const { model } = prediction;
  if (ids.some((id) => dataIn(model, id) || blockOf(model, id).declaresCreateFirst)) return [];
  const named = ids.filter((id) => keptNameOf(prediction, id) && traitsAt(model, id).generatedName);
  return [[...onBlocks(model, 'create-first', ids), ...onBlocks(model, 'generate-name', named)]];
}

function keying(model: Model, shifts: Shift[], lead: Shift, affected: InstanceId[]): Candidate {
  // With one item gone and another new, no instance of this plan could stand for the new one.
  const { block, moduleAddress } = at(model.instances, at(lead.items, 0).from);
  const size = at(model.blocks, block).instances.length;
  const siblings = at(model.blocks, block).instances.filter(
    (id) => lead.inModule || at(model.instances, id).moduleAddress === moduleAddress,
  );
  const joining = siblings.filter((id) => survives(model, id)).length - lead.items.length;
  const keys = keysOf(lead);
  if (!keys || (joining > 0 && lead.dropped.length > 0)) return [];
  const alongside = affected.filter(
    (id) => at(model.instances, id).moduleAddress === moduleAddress && blockOf(model, id).instances.length === size,
  );
  const members = [...shifts.map(({ items }) => at(items, 0).from), ...(lead.inModule ? [] : alongside)];
  return unique(members.map((id) => positionOf(model, lead, id).list)).flatMap((list) =>
    lead.items.map(({ from }, item): ConfigEdit => ({
      kind: 'moved',
      address: `${list}[${positionOf(model, lead, from).index}]`,
      target: `${list}[${JSON.stringify(at(keys, item))}]`,
    })),
  );
}

function forHazard(prediction: Prediction, finding: Hazard): Candidate[] {
  const { model } = prediction;
  const [side = 'opentofu'] = finding.sides;
  switch (finding.kind) {
    case 'cycle': {
      const isEarly = (id: InstanceId): boolean =>
        decisionOf(prediction, side, id).action === 'replace' && !decisionOf(prediction, side, id).createFirst;
      return creatingFirst(prediction, finding.instances.filter(isEarly));
    }
    case 'deferred-read':
      return undeferring(prediction, finding.cases);
    case 'delete-refused':
      return avoiding(prediction, side, finding.instances);
    case 'deleted-while-held':
      return [
        ...creatingFirst(prediction, finding.causedBy),
        referring(
          model,
          finding.cases.filter(({ holder }) => decisionOf(prediction, side, holder).action === 'replace'),
          ({ holder, target }) => [holder, target],
          () => ({ kind: 'replace-triggered-by' }),
        ),
        speaksPulumi(model)
          ? finding.cases.map(({ holder, argument }) => ({
              kind: 'replace-on-changes',
              address: blockAddress(model, holder),
              argument: topOf(argument),
            }))
          : [],
      ];
    case 'guard-bypassed':
      return [...avoiding(prediction, 'pulumi', finding.instances), ...creatingFirst(prediction, finding.causedBy)];
    case 'index-shift':
      return [keying(model, finding.cases, finding.lead, finding.instances)];
    case 'missing-edge': {
      // Text that only resembles a name may need the opposite order, as a function's log group does.
      if (finding.cases.some(({ need }) => need === 'loose')) return [];
      const ends = ({ holder, target }: (typeof finding.cases)[0]): [InstanceId, InstanceId] => [holder, target];
      const isSpelt = finding.cases.every(
        ({ spelling, argument }) => spelling !== undefined && !argument.includes('.'),
      );
      return [
        isSpelt
          ? referring(model, finding.cases, ends, ({ argument, spelling }) => ({
              kind: 'read-from',
              argument,
              attribute: spelling?.replace(/^\{([^{}]+)\}$/, '$1'),
            }))
          : [],
        referring(model, finding.cases, ends, () => ({ kind: 'depends-on' })),
      ];
    }
    case 'name-collision': {
      const canGenerate = finding.cases.every(
        ({ instance, exclusive }) => !exclusive && traitsAt(model, instance).generatedName,
      );
      const declarers = finding.sides.flatMap((one) =>
        finding.instances.flatMap((id) =>
          blockOf(model, id).declaresCreateFirst || speaksPulumi(model) ? id : imposersOf(prediction, one, id),
        ),
      );
      return [
        ...avoiding(prediction, side, finding.instances),
        canGenerate ? onBlocks(model, 'generate-name', finding.instances) : [],
        onBlocks(model, 'delete-first', declarers),
      ];
    }
    case 'same-object-twice':
      return [
        finding.cases.flatMap(({ from, to, differing }): ConfigEdit[] =>
          differing ? [{ kind: 'moved', address: nameOf(model, from), target: nameOf(model, to) }] : [],
        ),
      ];
    case 'stale-dependent':
      // Naming the whole resource would fire on every update of it as well, so its id is tried first.
      return (speaksPulumi(model) ? [undefined] : ['id', undefined]).map((attribute) =>
        referring(
          model,
          finding.cases.filter(({ target, parent }) => target === parent),
          ({ holder, parent }) => [holder, parent],
          () => ({ kind: 'replace-triggered-by', attribute }),
        ),
      );
    default:
      return [];
  }
}

function usable(candidates: Candidate[]): Candidate[] {
  const isSmall = (edits: Candidate): boolean =>
    edits.length > 0 &&
    unique(edits.flatMap(({ kind, address }) => (kind === 'moved' ? [] : address))).length <= MOST_BLOCKS;
  return [...new Map(candidates.filter(isSmall).map((edits) => [JSON.stringify(edits), edits])).values()];
}

export function candidatesFor(prediction: Prediction, finding: FindingResult, all: FindingResult[]): Candidate[] {
  if (finding.kind !== 'data-loss' && finding.kind !== 'outage') return usable(forHazard(prediction, finding));
  // What Pulumi is only guessed to keep, OpenTofu replaces, so its reasons show where to edit.
  const isSpared = finding.kind === 'data-loss' && finding.cases[0].isSpared;
  // What cures the cause cures its harm.
  const harmed = new Set(finding.instances);
  const causes = all.filter(
    (one): one is Hazard =>
      ['index-shift', 'same-object-twice', 'stale-dependent'].includes(one.kind) &&
      [...one.instances, ...one.causedBy].some((id) => harmed.has(id)),
  );
  return usable([
    ...causes.flatMap((cause) => forHazard(prediction, cause)),
    ...(isSpared ? ['opentofu' as const] : finding.sides).flatMap((side) =>
      avoiding(prediction, side, finding.instances),
    ),
    ...(finding.kind === 'outage' ? creatingFirst(prediction, finding.instances) : []),
    finding.kind === 'data-loss' && prediction.model.plan?.program && causes.length === 0 && !isSpared
      ? onBlocks(prediction.model, 'retain-on-delete', finding.instances)
      : [],
  ]);
}

export function candidatesForDifference(prediction: Prediction, { instances, pulumi }: OutcomeResult): Candidate[] {
  const roots = pulumi.reasons.flatMap((reason) => (reason.kind === 'condemned' ? reason.root : []));
  return usable([
    ...avoiding(prediction, pulumi.action === 'replace' ? 'pulumi' : 'opentofu', instances),
    ...creatingFirst(prediction, roots),
  ]);
}
