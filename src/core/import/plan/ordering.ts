/** Finds what each instance waits for without reading it in an argument. */
import { at, remember } from '../../base/collections';
import type { Reference } from '../../input/configuration';
import type { BlockId, InstanceId, Origin } from '../../model/stack';
import type { Scope } from '../draft';
import { isKept } from '../records';
import { readerOf, type ArgumentContext } from './arguments';
import { targetOf } from './blocks';
import type { Reader } from './trace';

export class Ordering {
  private readonly shared = new WeakMap<Scope, Map<BlockId, Origin[]>>();

  constructor(private readonly context: ArgumentContext) {}

  triggersOf(id: InstanceId): Origin[] {
    const { draft, tracer, finder, hidden } = this.context;
    const { block, actionReason } = draft.instance(id);
    const reader = readerOf(draft, id);
    const written = draft.resources.get(block)?.lifecycle?.triggers;
    if (written)
      return written.flatMap((one) => tracer.traceAll([one], reader).leads.map((lead) => finder.originOf(lead)));
    if (actionReason !== 'replace_by_triggers') return [];

    const unexplained = finder.changingIn(hidden.unexplained.get(block) ?? [], reader.scope);
    const triggers = unexplained.length
      ? unexplained
      : finder.changingIn(draft.storedDependenciesOf(id), reader.scope).slice(0, 1);
    for (const { group } of triggers) hidden.link(block, draft.instance(at(draft.members(group), 0)).block, 'trigger');
    return triggers;
  }

  /** Shared by the instances of a block in one module instance. */
  orderedAfter(id: InstanceId): Origin[] {
    const { draft, tracer } = this.context;
    const { block } = draft.instance(id);
    const reader = readerOf(draft, id);
    return this.once(reader.scope, block, () => {
      const config = draft.resources.get(block);
      const waits = [
        config?.dependsOn,
        config?.repetition?.references,
        config?.lifecycle?.conditions,
        config?.provisioning,
      ];
      const recovered = draft.block(block).links.flatMap(({ to, role }): Origin[] => {
        const group = role === 'hidden' ? tracer.keptOf(draft.nearest(to, reader.scope)) : null;
        return group === null ? [] : [{ group, attribute: null, inferred: true }];
      });
      return [
        ...waits.flatMap((one) => this.resolve(one ?? [], reader)),
        ...recovered,
        ...this.enclosing(reader.scope),
      ];
    });
  }

  private enclosing(scope: Scope): Origin[] {
    const { call, parent } = scope;
    if (call === null || !parent) return [];
    return this.once(parent, call, () => {
      const dependsOn = this.context.draft.calls.get(call)?.dependsOn ?? [];
      const origins = this.resolve(dependsOn, { scope: parent, exact: true });
      return [
        ...origins.map((origin) => ({ ...origin, via: [call, ...(origin.via ?? [])] })),
        ...this.enclosing(parent),
      ];
    });
  }

  private resolve(references: Reference[], reader: Reader): Origin[] {
    const { draft, tracer, finder } = this.context;
    return references.flatMap((reference): Origin[] => {
      const call = reference.kind === 'module' ? targetOf(draft, reference, reader.scope.call) : undefined;
      if (call === undefined || draft.block(call).kind !== 'module' || reference.path.length) {
        const { leads } = tracer.traceAll([reference], { ...reader, key: undefined });
        return leads.map((lead) => ({ ...finder.originOf(lead), attribute: null }));
      }
      return this.once(reader.scope, -1 - call, () => {
        const inside = draft.scopesOf(call, reader.scope).flatMap((scope) => [...scope.members.values()].flat());
        const members = inside.filter((id) => isKept(draft.instance(id)));
        return members.length ? [{ group: draft.groupOf(members), attribute: null, via: [call] }] : [];
      });
    });
  }

  private once(scope: Scope, key: number, make: () => Origin[]): Origin[] {
    return remember(
      remember(this.shared, scope, () => new Map<BlockId, Origin[]>()),
      key,
      make,
    );
  }
}
