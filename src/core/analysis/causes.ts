/** Why an instance meets its fate, and what it drags along. */
import { confidenceOf } from '../engines/confidence';
import { inDependencyOrder } from '../engines/opentofu/decide';
import type { Decision, Action, Run, Side } from '../engines/run';
import { blockOf, describeInstances } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { topOf } from '../base/paths';
import { at, groupBy, pushTo, unique } from '../base/collections';
import { capitalise, listInWords, plural } from '../base/words';
import type { Prediction } from './analysis';
import type { CauseGroup, ChainLink, Explanation } from './explanation';
import { decidingReasons, hasSource, mainReason, reasonInWords } from './reasons';
import { rootsOf, sourcesOf } from './root-causes';
import { DOES, engineName } from '../describe/wording';

const MOST_OTHER_REASONS = 8;

export function explainDecision(prediction: Prediction, side: Side, id: InstanceId): Explanation {
  const { model } = prediction;
  const run = prediction.runs[side];
  const decision = at(run.decisions, id);
  const chain = new Map<InstanceId, ChainLink>();
  for (let instance: InstanceId | undefined = id; instance !== undefined && !chain.has(instance);) {
    const reason = mainReason(at(run.decisions, instance));
    if (!reason) break;
    chain.set(instance, { instance, text: reasonInWords(model, run, instance, reason) });
    instance = hasSource(reason) ? reason.source : undefined;
  }
  const others = decision.reasons.filter((reason) => reason !== mainReason(decision)).slice(0, MOST_OTHER_REASONS);
  return {
    headline: headlineOf(model, run, id, decision),
    chain: [...chain.values()].toReversed(),
    otherReasons: unique(others.map((reason) => reasonInWords(model, run, id, reason))),
    roots: rootsOf(prediction, side, id),
    ...confidenceOf(decision),
  };
}

function headlineOf(model: Model, run: Run, id: InstanceId, { action, createFirst }: Decision): string {
  const engine = engineName(run);
  if (action === 'replace') return `${engine} replaces it, ${createFirst ? 'creating' : 'deleting'} first`;
  if (action === 'read') return `${engine} reads it during the apply`;
  if (action !== 'none') return `${engine} ${DOES[action]} it`;
  const isIdleUpdate = run.engine === 'opentofu' && at(model.instances, id).action === 'update';
  return isIdleUpdate ? `${engine} plans an update that has nothing to do` : `${engine} leaves it alone`;
}

/** Everything that changes because this instance does. */
export function consequencesOf({ model, runs }: Prediction, side: Side, id: InstanceId): InstanceId[] {
  const run = runs[side];
  // Readers are filed under their list of sources, which many of them share.
  const readers = new Map<InstanceId[] | InstanceId, InstanceId[]>();
  const lists = new Map<InstanceId, InstanceId[][]>();
  run.decisions.forEach((decision, reader) => {
    for (const reason of decision.action === 'none' ? [] : decidingReasons(decision).filter(hasSource)) {
      const sources = sourcesOf(model, run, reason);
      if (sources.length > 1 && !readers.has(sources)) for (const source of sources) pushTo(lists, source, sources);
      pushTo(readers, sources.length > 1 ? sources : reason.source, reader);
    }
  });
  const dragged = new Set([id]);
  for (const source of dragged) {
    for (const key of [source, ...(lists.get(source) ?? [])]) {
      for (const reader of readers.get(key) ?? []) dragged.add(reader);
      readers.delete(key);
    }
  }
  dragged.delete(id);
  return [...dragged];
}

/** The side whose reasons tell an instance's story: the plan's, unless only Pulumi touches it. */
export function tellingSide({ runs }: Prediction, id: InstanceId): Side {
  return at(runs.opentofu.decisions, id).reasons.length ? 'opentofu' : 'pulumi';
}

export function changingInstances({ model, runs }: Prediction): InstanceId[] {
  return [...model.instances.keys()].filter((id) => {
    const { action } = at(model.instances, id);
    return (action !== 'no-op' && action !== 'other') || at(runs.pulumi.decisions, id).action !== 'none';
  });
}

/** Each change under the one root that its main chain leads to, the largest group first. */
export function causeGroups(prediction: Prediction): CauseGroup[] {
  const { model, runs } = prediction;
  const decisionOf = (id: InstanceId): Decision => at(runs[tellingSide(prediction, id)].decisions, id);
  const roots = new Map<InstanceId, InstanceId>();
  for (const id of inDependencyOrder(model)) {
    const reason = mainReason(decisionOf(id));
    roots.set(id, reason && hasSource(reason) ? (roots.get(reason.source) ?? reason.source) : id);
  }
  const editOf = (id: InstanceId): string => {
    const root = roots.get(id) ?? id;
    const kind = mainReason(decisionOf(root))?.kind;
    return kind === 'new' || kind === 'removed' ? kind : `${blockOf(model, root).address} ${kind}`;
  };
  const groups = Array.from(groupBy(changingInstances(prediction), editOf), ([id, instances]): CauseGroup => {
    const members = unique(instances.map((one) => roots.get(one) ?? one));
    return {
      id: `cause:${id}`,
      title: titleOf(prediction, members),
      summary: summaryOf(prediction, members, instances),
      roots: members,
      instances,
    };
  });
  return groups.toSorted((a, b) => b.instances.length - a.instances.length);
}

function titleOf(prediction: Prediction, roots: InstanceId[]): string {
  const { model, runs } = prediction;
  const first = at(roots, 0);
  const run = runs[tellingSide(prediction, first)];
  const reasons = decidingReasons(at(run.decisions, first));
  const changed = unique(reasons.flatMap((reason) => (reason.kind === 'edited' ? reason.argument : [])));
  // An argument that the provider derives, such as tags_all, only repeats the edit.
  const written = changed.filter((path) => blockOf(model, first).written.includes(topOf(path)));
  const paths = written.length ? written : changed;
  const edited = paths.length > 1 ? unique(paths.map(topOf)) : paths;
  const subjects = describeInstances(model, roots);
  if (edited.length)
    return `${listInWords(edited.length > 3 ? [...edited.slice(0, 2), `${edited.length - 2} more`] : edited)} changed on ${subjects}`;
  if (reasons[0]?.kind === 'new') return `${subjects} ${roots.length > 1 ? 'are' : 'is'} new`;
  if (reasons[0]?.kind === 'removed') return `${subjects} ${roots.length > 1 ? 'are' : 'is'} removed`;
  return reasons[0] ? `${subjects}: ${reasonInWords(model, run, first, reasons[0])}` : capitalise(subjects);
}

const NOUNS: [Action, string][] = [
  ['replace', 'replacement'],
  ['delete', 'delete'],
  ['create', 'create'],
  ['update', 'update'],
  ['read', 'deferred read'],
  ['forget', 'forget'],
];

function summaryOf({ model }: Prediction, roots: InstanceId[], instances: InstanceId[]): string {
  const byAction = groupBy(instances, (id): string => at(model.instances, id).action);
  const parts = NOUNS.flatMap(([action, noun]) =>
    byAction.has(action) ? plural(byAction.get(action)?.length ?? 0, noun) : [],
  );
  const pulumiOnly = byAction.get('no-op')?.length;
  if (pulumiOnly) parts.push(`${pulumiOnly} more on Pulumi only`);
  const edits = new Set(roots.map((root) => blockOf(model, root))).size;
  return `${plural(edits, 'edit')} → ${parts.join(', ')}`;
}
