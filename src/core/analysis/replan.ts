/** Makes the plan that OpenTofu would make under the reader's experiments. */
import type { Assumptions } from '../engines/assumptions';
import { spreadCreateFirst } from '../engines/create-first';
import { changeForces } from '../engines/forcing';
import { inDependencyOrder } from '../engines/opentofu/decide';
import { BlockGraph } from '../model/block-graph';
import { blockOf, findInstances, survives } from '../model/lookup';
import type { Argument, Attribute, BlockId, InstanceId, Model, Origin } from '../model/model';
import { overlaps } from '../base/paths';
import type { Settings } from '../model/settings';
import { at, own, remember } from '../base/collections';

export function isExperiment({ createFirst, deleteFirst, replace }: Settings): boolean {
  return createFirst.length + deleteFirst.length + replace.length > 0;
}

function blocksAt(model: Model, addresses: readonly string[]): Set<BlockId> {
  return new Set(
    addresses.flatMap((address) => findInstances(model, address).map((id) => at(model.instances, id).block)),
  );
}

export function replan(real: Model, settings: Settings, assumptions: Assumptions): Model {
  if (!isExperiment(settings)) return real;
  const [on, off] = [blocksAt(real, settings.createFirst), blocksAt(real, settings.deleteFirst)];
  const blocks = real.blocks.map((block, id) =>
    on.has(id) || off.has(id) ? { ...block, declaresCreateFirst: on.has(id) } : block,
  );
  const model: Model = {
    ...real,
    blocks,
    instances: real.instances.map((instance) => ({ ...instance })),
    engineGraph: null,
  };
  const requested = new Set(settings.replace.flatMap((address) => findInstances(real, address)));
  if (requested.size) new Ripple(model, real, assumptions).spread(requested);

  const graph = new BlockGraph(blocks);
  const [before, after] = [spreadCreateFirst(real, graph), spreadCreateFirst(model, graph)];
  for (const instance of model.instances) {
    const { action, block, createFirst } = instance;
    // Where the experiment makes no difference the plan's own order stands, whatever we inferred.
    if (action === 'replace' && (createFirst === undefined || before.has(block) !== after.has(block)))
      instance.createFirst = after.has(block);
  }
  return model;
}

/** A new replacement makes its computed attributes unknown, which changes their readers, and so on. */
class Ripple {
  private readonly newlyUnknown = new Map<InstanceId, Set<string>>();
  private readonly touchedGroups = new Map<string, boolean>();

  constructor(
    private readonly model: Model,
    private readonly real: Model,
    private readonly assumptions: Assumptions,
  ) {}

  spread(requested: Set<InstanceId>): void {
    for (const id of inDependencyOrder(this.real)) {
      const instance = at(this.model.instances, id);
      if (!survives(instance) || instance.action === 'other') continue;
      const touched = instance.arguments.filter(
        (one) => one.planned === 'same' && !one.ignored && one.origins.some(this.isTouched),
      );
      const action =
        blockOf(this.model, id).kind === 'data'
          ? this.readAction(id, touched)
          : this.changeAction(id, touched, requested.has(id));
      if (!action && !touched.length) continue;
      instance.arguments = instance.arguments.map((one) =>
        touched.includes(one) ? { ...one, planned: 'unknown' } : one,
      );
      if (action) Object.assign(instance, action, { observed: undefined, unlisted: undefined });
      this.forgetAttributes(id, touched, !!action);
    }
  }

  private readAction(id: InstanceId, touched: Argument[]): { action: 'read' } | null {
    const { action, arguments: all, orderedAfter } = at(this.model.instances, id);
    const named = [...orderedAfter, ...all.flatMap(({ origins }) => origins.filter(({ via }) => !via))];
    const isDeferred = touched.length > 0 || named.some(({ group }) => this.isTouched({ group, attribute: null }));
    return isDeferred && action === 'no-op' ? { action: 'read' } : null;
  }

  private changeAction(
    id: InstanceId,
    touched: Argument[],
    isRequested: boolean,
  ): { action: 'update' | 'replace'; actionReason?: string } | null {
    const { action, triggers } = at(this.model.instances, id);
    if (action === 'create') return null;
    if (isRequested) return { action: 'replace', actionReason: 'replace_by_request' };
    if (action === 'replace') return null;
    if (triggers.some(this.isTouched)) return { action: 'replace', actionReason: 'replace_by_triggers' };
    if (touched.some((argument) => changeForces(this.real, this.assumptions, id, argument).forces)) {
      return { action: 'replace', actionReason: 'replace_because_cannot_update' };
    }
    return touched.length && action === 'no-op' ? { action: 'update' } : null;
  }

  private forgetAttributes(id: InstanceId, touched: Argument[], hasNewAction: boolean): void {
    const instance = at(this.model.instances, id);
    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    const isTouched = (path: string): boolean => touched.some((argument) => overlaps(argument.path, path));
    const turnsUnknown = (name: string, { configured }: Attribute): boolean => {
      if (configured) return isTouched(name);
      if (instance.action !== 'update') return true;
      return !!facts?.changesOnUpdate?.includes(name) || !!own(facts?.derivedFrom, name)?.some(isTouched);
    };
    const names = new Set<string>();
    instance.attributes = Object.fromEntries(
      Object.entries(instance.attributes).map(([name, attribute]): [string, Attribute] => {
        if (attribute.planned === 'same' && turnsUnknown(name, attribute)) names.add(name);
        const observed = hasNewAction ? undefined : attribute.observed;
        return [name, { ...attribute, observed, planned: names.has(name) ? 'unknown' : attribute.planned }];
      }),
    );
    this.newlyUnknown.set(id, names);
  }

  private readonly isTouched = ({ group, attribute }: Origin): boolean =>
    remember(this.touchedGroups, `${group} ${attribute}`, () =>
      at(this.model.groups, group).some((id) =>
        attribute === null ? this.newlyUnknown.has(id) : !!this.newlyUnknown.get(id)?.has(attribute),
      ),
    );
}
