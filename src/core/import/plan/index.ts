import { once } from '../../base/collections';
import type { Configuration } from '../../input/configuration';
import type { Document } from '../../input/documents';
import { readPlanConfiguration } from '../../input/plan-configuration';
import type { PlanJson } from '../../input/plan-json';
import type { FormerReads } from '../../model/change';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Catalog } from '../../model/type-facts';
import { Draft } from '../draft';
import { attachRecordings } from '../logs/attach';
import { collectNameFacts } from '../names/collect';
import { isKept, modelOf } from '../records';
import type { InstanceValues } from '../values';
import { describeArguments, type ArgumentContext } from './arguments';
import { describeAttributes } from './attributes';
import { addBlocks, addChecks } from './blocks';
import { guessDeclaredCreateFirst, markPossibleHeirs } from './create-first';
import { findFormerReads } from './former-reads';
import { takeFurtherFiles } from './further-files';
import { HiddenEdits } from './hidden-edits';
import { HiddenLinks } from './hidden-links';
import { addInstances } from './instances';
import { addInvocations } from './invocations';
import { NullFinder } from './nulls';
import { Ordering } from './ordering';
import { OriginFinder } from './origins';
import { summariseEvidence } from './states';
import { replacePathsByType, summarisePlan } from './summary';
import { Tracer } from './trace';
import { linkUnexplained } from './unexplained';
import { ValueMatcher } from './value-matcher';

export interface Imported {
  model: Model;
  /** By instance, for the inspector. */
  values: InstanceValues[];
  formerReads: Map<InstanceId, FormerReads>;
}

/** Compares all values once, and keeps only the facts. */
export function importPlan(plan: PlanJson, documents: readonly Document[], catalog: Catalog): Imported {
  const draft = new Draft();
  const planned = readPlanConfiguration(plan);
  addInstances(draft, plan);
  addInvocations(draft, plan);
  const further = takeFurtherFiles(draft, documents, planned.modules);
  addBlocks(draft, planned, further.sources);
  addChecks(draft, plan);

  const context = describeInstances(draft, plan, further.sources);
  describeAttributes(draft, new NullFinder(draft, plan));
  guessDeclaredCreateFirst(draft);
  markPossibleHeirs(draft);
  const formerReads = findFormerReads(context);
  const afterState = further.applied ? summariseEvidence(draft, further.applied.partial) : null;
  const pulumiState = further.stackExport?.state();
  const { instances, blocks, groups, dependencyLists, values } = draft;
  const model: Model = {
    ...modelOf(draft),
    plan: summarisePlan(draft, plan),
    catalog,
    replacePaths: replacePathsByType(draft),
    ...(pulumiState && { pulumiState }),
    engineGraph: further.engineGraph ?? null,
    afterState,
    names: once(collectNameFacts.bind(null, { instances, blocks, groups, dependencyLists }, values, catalog)),
    files: further.notes,
    warnings: draft.warnings,
  };
  return { model: attachRecordings(model, documents), values, formerReads };
}

function describeInstances(draft: Draft, plan: PlanJson, sources: Configuration | undefined): ArgumentContext {
  const tracer = new Tracer(draft, plan, sources);
  const hiddenEdits = sources && new HiddenEdits(draft, plan, sources);
  const matcher = new ValueMatcher(draft);
  const hidden = new HiddenLinks(draft);
  const finder = new OriginFinder(draft, matcher, hidden);
  const drift = new Map(plan.resource_drift?.map(({ address, change }) => [address, change]));
  const context: ArgumentContext = { draft, tracer, matcher, finder, hidden, hiddenEdits, drift };
  const ordering = new Ordering(context);

  const kept = [...draft.instances.keys()].filter((id) => isKept(draft.instance(id)));
  for (const id of kept) {
    draft.instance(id).arguments = describeArguments(context, id);
    draft.instance(id).triggers = ordering.triggersOf(id);
  }
  linkUnexplained(context);
  hidden.dropLinksOnCycles();
  for (const id of kept) draft.instance(id).orderedAfter = ordering.orderedAfter(id);
  return context;
}
