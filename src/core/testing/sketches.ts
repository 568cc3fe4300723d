/** Small plans for tests, written a resource at a time. */
import type { FindingKind } from '../analysis/findings/finding';
import { withoutKeys } from '../base/address';
import { own } from '../base/collections';
import type { JsonObject } from '../base/json';
import { analyze } from '../describe/analysis';
import type { Finding } from '../describe/findings';
import type { Fix } from '../describe/fixes';
import type { ModuleJson, PlanJson, ResourceChangeJson } from '../input/plan-json';
import { openInvestigation } from '../investigation';
import { nameOf } from '../model/lookup';
import type { Model } from '../model/model';
import { DEFAULT_SETTINGS, withEdits, type Settings } from '../model/settings';
import { openFixture } from './fixtures';

/** A resource in the root module. Its action follows from which values are given. */
export interface Sketch {
  before?: JsonObject;
  /** The arguments. Those of `before` are not repeated for it, except by `kept`. */
  after?: JsonObject;
  /** Attributes of the existing object that are not arguments, and unknown once it is replaced. */
  computed?: JsonObject;
  unknown?: string[];
  sensitive?: string[];
  /** Argument to what it reads, such as `aws_iam_role.app.name` or `local.name`. */
  reads?: Record<string, string>;
  /** The dependencies of a block that is removed. */
  dependedOn?: string[];
  forces?: string[];
  createFirst?: true;
}

/** A finding with addresses in place of ids. Each fix has the settings that try it. */
export interface Told extends Omit<Finding, 'instances' | 'causedBy'> {
  instances: string[];
  causedBy: string[];
  fixes: (Fix & { settings: Settings })[];
}

export function kept(values: JsonObject, rest: Sketch = {}): Sketch {
  return { before: values, after: values, ...rest };
}

function actionsOf({ before, after, forces, createFirst, unknown }: Sketch): string[] {
  if (!before || !after) return [before ? 'delete' : 'create'];
  if (forces) return createFirst ? ['create', 'delete'] : ['delete', 'create'];
  return [JSON.stringify(before) === JSON.stringify(after) && !unknown ? 'no-op' : 'update'];
}

function marks(names: string[] = []): JsonObject {
  return Object.fromEntries(names.map((name) => [name, true]));
}

function changeOf(address: string, sketch: Sketch): ResourceChangeJson {
  const { before, after, computed = {}, unknown = [], sensitive, forces } = sketch;
  const isNew = !before || forces !== undefined;
  const change = {
    actions: actionsOf(sketch),
    before: before ? { ...before, ...computed } : null,
    after: after ? { ...after, ...(isNew ? {} : computed) } : null,
    after_unknown: marks([...unknown, ...(after && isNew ? Object.keys(computed) : [])]),
    before_sensitive: marks(sensitive),
    after_sensitive: marks(sensitive),
    ...(forces && { replace_paths: forces.map((name) => [name]) }),
  };
  return { address, change, ...(!after && { action_reason: 'delete_because_no_resource_config' }) };
}

function blockIn(reference: string): string {
  return withoutKeys(reference).split('.').slice(0, 2).join('.');
}

function configOf(
  address: string,
  { after = {}, unknown = [], reads = {} }: Sketch,
): NonNullable<ModuleJson['resources']>[number] {
  const expressions = [...Object.keys(after), ...unknown].map((name) => {
    const read = own(reads, name);
    return [name, read ? { references: [...new Set([read, blockIn(read)])] } : { constant_value: after[name] }];
  });
  const repetition = address.endsWith('"]')
    ? { for_each_expression: {} }
    : address.endsWith(']')
      ? { count_expression: {} }
      : {};
  return { address: withoutKeys(address), expressions: Object.fromEntries(expressions), ...repetition };
}

export function sketchedPlan(sketches: Record<string, Sketch>): PlanJson {
  const entries = Object.entries(sketches);
  const resources = entries.filter(([, { after }]) => after).map(([address, sketch]) => configOf(address, sketch));
  const existing = entries
    .filter(([, { before }]) => before)
    .map(([address, { before, computed, reads = {}, dependedOn = [] }]) => ({
      address,
      values: { ...before, ...computed },
      depends_on: [...Object.values(reads).map(blockIn), ...dependedOn].filter((block) => !block.startsWith('local.')),
    }));
  return {
    format_version: '1.2',
    planned_values: {},
    resource_changes: entries.map(([address, sketch]) => changeOf(address, sketch)),
    prior_state: { values: { root_module: { resources: existing } } },
    configuration: { root_module: { resources: [...new Map(resources.map((one) => [one.address, one])).values()] } },
  };
}

export async function sketchedModel(sketches: Record<string, Sketch>): Promise<Model> {
  return (await openInvestigation([{ kind: 'plan', name: 'plan.json', plan: sketchedPlan(sketches) }])).model;
}

export function findingsOf(model: Model, settings: Partial<Settings> = {}): Told[] {
  const addresses = (ids: number[]): string[] => ids.map((id) => nameOf(model, id));
  const analysis = analyze(model, { ...DEFAULT_SETTINGS, ...settings });
  return analysis.findings.map((finding) => ({
    ...finding,
    fixes: analysis.fixesFor(finding.id).map((fix) => ({ ...fix, settings: withEdits(analysis.settings, fix.edits) })),
    instances: addresses(finding.instances),
    causedBy: addresses(finding.causedBy),
  }));
}

/** Finds one kind, in a fixture folder or in a sketched plan. A fixture is read with the further files that are named. */
export function finder(
  kind: FindingKind,
): (source: string | Record<string, Sketch>, options?: Partial<Settings> & { files?: string[] }) => Promise<Told[]> {
  return async (source, { files = [], ...settings } = {}) => {
    const model =
      typeof source === 'string'
        ? (await openFixture(source, ['plan.json', ...files])).model
        : await sketchedModel(source);
    return findingsOf(model, settings).filter((finding) => finding.kind === kind);
  };
}
