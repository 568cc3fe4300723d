/** Predicts the plan for a change from two versions of the sources. */
import { at, once, remember } from './base/collections';
import { isObject, type Json } from './base/json';
import { childOf } from './base/marks';
import { overlaps, topOf } from './base/paths';
import type { InstanceRecord, Records } from './import/records';
import { loadCatalog } from './catalog/load';
import { loadNames } from './catalog/names';
import { Assumptions } from './engines/assumptions';
import { changeForces } from './engines/forcing';
import { planFromSources, storedFlagsOf } from './engines/opentofu/from-sources';
import { withPulumiState } from './engines/pulumi/state';
import { collectNameFacts } from './import/names/collect';
import { declaredIn, importSources, type ImportedSources } from './import/sources';
import { problemInWords, type Problem } from './import/sources/problems';
import type { InstanceValues } from './import/values';
import type { Document, SourcesDocument, StateDocument } from './input/documents';
import type { Dependency } from './model/change';
import { Groups } from './model/groups';
import { blockOf, plannedOf, survives } from './model/lookup';
import type { Model } from './model/model';
import { countActions, type PlanSummary } from './model/plan';
import type { PulumiEntry } from './model/pulumi-state';
import type { Catalog } from './model/type-facts';

export const PREDICTION_NOTICE =
  'This is a prediction from two versions of the sources, without a plan. It knows nothing of the state, of drift, or of what a provider checks, and does not replace a real plan.';

export interface Predicted {
  model: Model;
  values: InstanceValues[];
  problems: Problem[];
  /** The values of both versions as states, in which to look for secrets. */
  states: StateDocument[];
}

export async function predictFromSources(
  before: SourcesDocument,
  after: SourcesDocument,
  documents: Document[],
  catalogs: Catalog[],
): Promise<Predicted> {
  const declared = declaredIn(before.sources, after.sources);
  const [catalog, namesOf] = await Promise.all([loadCatalog(declared, catalogs), loadNames(declared)]);
  const imported = importSources(before.sources, after.sources, catalog, namesOf);
  const stack = withOldState(imported);
  const planned = planFromSources({ ...stack, plan: summarise(stack, imported) }, new Assumptions({}));
  const values = imported.values.map((own, id) => asPlanned(planned, id, own));
  const { problems } = imported;
  const model: Model = {
    ...planned,
    plan: summarise(planned, imported),
    unlisted: new Set([...planned.instances.keys()].filter((id) => isReadWhilePlanning(planned, id))),
    names: once(() => collectNameFacts(recordsOf(planned), values, catalog)),
    files: [after, ...documents.filter((one) => one !== after)].flatMap((one) =>
      one.kind === 'sources' || one.kind === 'catalog' ? { name: one.name, kind: one.kind } : [],
    ),
    warnings: [PREDICTION_NOTICE, ...(after.sources.notes ?? []), ...problems.map(problemInWords), ...stack.warnings],
  };
  const stateOf = (side: 'before' | 'after'): StateDocument => ({
    kind: 'state',
    name: side,
    objects: imported.values.map((own, id) => ({
      address: at(model.instances, id).address,
      values: own[side] ?? {},
      sensitive: own[`${side}Sensitive`] ?? false,
      tainted: false,
    })),
  });
  return { model, values, problems, states: [stateOf('before'), stateOf('after')] };
}

function isReadWhilePlanning(model: Model, id: number): boolean {
  return blockOf(model, id).kind !== 'resource' && plannedOf(model, id).action === 'no-op';
}

/** What each engine would have stored when it applied the old version. */
function withOldState({ applied, stack, newIds, retriggered }: ImportedSources): Model {
  const storedFlag = storedFlagsOf(applied);
  const unflagged: string[] = [];
  const planned = new Map(Array.from(stack.planned.keys(), (id) => [id, plannedOf(stack, id)]));
  for (const [oldId, id] of newIds) {
    const entry = planned.get(id);
    if (entry?.action !== 'delete') continue;
    planned.set(id, { ...entry, createFirst: storedFlag(oldId) === true });
    if (storedFlag(oldId) === 'later') unflagged.push(at(applied.instances, oldId).address);
  }

  const old = withPulumiState(applied, new Map());
  const groups = new Groups(stack.groups);
  const moved = new Map<number, number>();
  const inNewIds = <One extends Dependency>(dependency: One): One => ({
    ...dependency,
    group: remember(moved, dependency.group, () =>
      groups.of(at(old.groups, dependency.group).flatMap((id) => newIds.get(id) ?? [])),
    ),
  });
  const entries = old.pulumiState.entries.flatMap(({ instance: oldId, ...entry }): PulumiEntry[] => {
    const instance = newIds.get(oldId);
    if (instance === undefined) return [];
    const isEdited =
      entry.trigger === 'saved' && retriggered.has(instance) && at(stack.instances, instance).triggers.length > 0;
    return [
      {
        instance,
        inputs: entry.inputs.map(inNewIds),
        dependencies: entry.dependencies.map(inNewIds),
        replaceWith: entry.replaceWith.map(inNewIds),
        trigger: isEdited ? 'edited' : entry.trigger,
      },
    ];
  });
  const warnings = unflagged
    .slice(0, 1)
    .map(
      (address) =>
        `The old version is taken to have been applied once. A second apply would have stored \`create_before_destroy\` for \`${address}\`, which would then be destroyed later.`,
    );
  const pulumiState = { exported: false, entries, removedModules: [] };
  return withPulumiState({ ...stack, planned, groups: groups.lists, pulumiState, warnings }, new Map());
}

/** The values as a plan would show them: a symbol is known after apply only if the change makes it so. */
function asPlanned(model: Model, id: number, { unknown: symbolic, ...values }: InstanceValues): InstanceValues {
  if (!survives(model, id)) return values;
  const { action, arguments: changing, attributes } = plannedOf(model, id);
  const isRenewed = action === 'create' || action === 'replace' || action === 'read';
  const { written } = blockOf(model, id);
  const paths = [...changing, ...attributes].flatMap(([path, { planned }]) => (planned === 'unknown' ? path : []));
  const marksAt = (marks: Json | undefined, path: string): Json => {
    if (Array.isArray(marks)) return marks.map((inner) => marksAt(inner, path));
    if (isObject(marks))
      return Object.fromEntries(
        Object.entries(marks).map(([name, inner]) => [name, marksAt(inner, path ? `${path}.${name}` : name)]),
      );
    return (
      marks === true && ((isRenewed && !written.includes(topOf(path))) || paths.some((one) => overlaps(one, path)))
    );
  };
  const unknown = marksAt(symbolic, '');
  const asides = new Assumptions({});
  const replacePaths =
    action === 'replace'
      ? [...changing.keys()].filter((path) => changeForces(model, asides, id, path).forces)
      : undefined;
  return { ...values, after: withoutMarked(values.after, unknown) as InstanceValues['after'], unknown, replacePaths };
}

function withoutMarked(value: Json | undefined, marks: Json | undefined): Json {
  if (marks === true || value === undefined) return null;
  if (Array.isArray(value)) return value.map((item, index) => withoutMarked(item, childOf(marks, index)));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, withoutMarked(item, childOf(marks, name))]),
  );
}

/** Names are compared on records that hold the plan as well as the stack. */
function recordsOf(model: Model): Records {
  const instances = model.instances.map((instance, id): InstanceRecord => {
    const { arguments: changing, attributes, ...planned } = plannedOf(model, id);
    return {
      ...instance,
      ...planned,
      ...(isReadWhilePlanning(model, id) && { unlisted: true }),
      arguments: instance.arguments.map((one) => ({ ...one, planned: 'same', ...changing.get(one.path) })),
      attributes: Object.fromEntries(
        Object.entries(instance.attributes).map(([name, one]) => [
          name,
          { ...one, planned: 'same', ...attributes.get(name) },
        ]),
      ),
    };
  });
  return { ...model, instances };
}

function summarise(model: Model, { changedOutputs }: ImportedSources): PlanSummary {
  const listed = [...model.instances.keys()].filter((id) => !isReadWhilePlanning(model, id));
  return {
    tool: 'OpenTofu',
    fromSources: true,
    version: null,
    mode: 'normal',
    errored: false,
    targeted: false,
    hasConfiguration: true,
    counts: countActions(listed.map((id) => plannedOf(model, id).action)),
    ...(changedOutputs > 0 && { changedOutputs }),
  };
}
