import type { Catalog } from '../../model/type-facts';
import type { Document } from '../../input/documents';
import { readPlanConfiguration } from '../../input/plan-configuration';
import type { PlanJson } from '../../input/plan-json';
import { emptyModel } from '../../model/empty';
import { survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceValues } from '../values';
import { describeArguments, type ArgumentContext } from './arguments';
import { describeAttributes } from './attributes';
import { addBlocks, addChecks } from './blocks';
import { guessDeclaredCreateFirst } from './create-first';
import { Draft } from './draft';
import { takeFurtherFiles } from './further-files';
import { HiddenLinks } from './hidden-links';
import { addInstances } from './instances';
import { Ordering } from './ordering';
import { OriginFinder } from './origins';
import { DerivedPulumiState } from './pulumi-derived';
import { summariseEvidence } from './states';
import { replacePathsByType, summarisePlan } from './summary';
import { Tracer } from './trace';
import { linkUnexplained } from './unexplained';
import { ValueMatcher } from './value-matcher';

/** Compares all values once, and keeps only the facts. `values` is by instance, for the inspector and for names. */
export function buildModel(
  documents: readonly Document[],
  catalog: Catalog,
): { model: Model; values: InstanceValues[] } {
  const plan = documents.find((document) => document.kind === 'plan')?.plan;
  if (!plan) throw new Error('A model needs a plan.');
  const draft = new Draft();
  const planned = readPlanConfiguration(plan);
  addInstances(draft, plan);
  const further = takeFurtherFiles(draft, documents, planned.modules);
  addBlocks(draft, planned, further.sources);
  addChecks(draft, plan);

  const matcher = new ValueMatcher(draft);
  const context = describeInstances(draft, plan, matcher);
  describeAttributes(draft);
  guessDeclaredCreateFirst(draft);
  const derived = new DerivedPulumiState(context, matcher).state();

  const { instances, blocks, groups, dependencyLists, warnings, values } = draft;
  const model: Model = {
    ...emptyModel(),
    plan: summarisePlan(draft, plan),
    instances,
    blocks,
    groups,
    dependencyLists,
    catalog,
    replacePaths: replacePathsByType(draft),
    pulumiState: further.stackExport?.state(derived) ?? derived,
    engineGraph: further.engineGraph ?? null,
    afterState: further.applied ? summariseEvidence(draft, further.applied.partial) : null,
    files: further.notes,
    warnings,
  };
  return { model, values };
}

function describeInstances(draft: Draft, plan: PlanJson, matcher: ValueMatcher): ArgumentContext {
  const tracer = new Tracer(draft);
  const hidden = new HiddenLinks(draft);
  const finder = new OriginFinder(draft, tracer, matcher, hidden);
  const drift = new Map(plan.resource_drift?.map(({ address, change }) => [address, change]));
  const context: ArgumentContext = { draft, tracer, finder, hidden, drift };
  const ordering = new Ordering(context);

  const surviving = [...draft.instances.entries()].filter(([, instance]) => survives(instance));
  for (const [id, instance] of surviving) {
    instance.arguments = describeArguments(context, id);
    instance.triggers = ordering.triggersOf(id);
  }
  linkUnexplained(context);
  hidden.dropLinksOnCycles();
  for (const [id, instance] of surviving) instance.orderedAfter = ordering.orderedAfter(id);
  return context;
}
