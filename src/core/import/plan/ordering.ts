/** Finds what each instance waits for without reading it in an argument. */
import { rememberPair, type PairCache } from '../../base/collections';
import type { Reference, ResourceConfig } from '../../input/configuration';
import type { BlockId, InstanceId, Origin } from '../../model/stack';
import type { Scope } from '../draft';
import { isKept } from '../records';
import { readerOf, type ArgumentContext } from './arguments';
import { targetOf } from './blocks';
import type { Reader } from './trace';

export class Ordering {
  /** What a resource block or a module call waits for, in one module instance. */
  private readonly waits: PairCache<BlockId, Scope, Origin[]> = new Map();
  /** What it is to wait for a module call. */
  private readonly wholeModules: PairCache<BlockId, Scope, Origin[]> = new Map();

  constructor(private readonly context: ArgumentContext) {}

  triggersOf(id: InstanceId): Origin[] {
    const { draft, tracer, finder, hidden } = this.context;
    const { block, actionReason } = draft.instance(id);
    const written = draft.resources.get(block)?.lifecycle?.triggers;
    if (!written && actionReason !== 'replace_by_triggers') return [];
    const reader = readerOf(draft, id);
    if (written)
      return written.flatMap((one) => tracer.traceAll([one], reader).leads.map((lead) => finder.originOf(lead)));

    const unexplained = finder.changingIn(hidden.unexplained.get(block) ?? [], reader.scope);
    const triggers = unexplained.length
      ? unexplained
      : finder.changingIn(draft.storedDependenciesOf(id), reader.scope).slice(0, 1);
    for (const { group } of triggers) hidden.link(block, draft.instance(draft.firstOf(group)).block, 'trigger');
    return triggers;
  }

  /** Shared by the instances of a block in one module instance. */
  orderedAfter(id: InstanceId): Origin[] {
    const { draft } = this.context;
    const { block } = draft.instance(id);
    const scope = draft.scopeOf(id);
    return rememberPair(this.waits, block, scope, () => {
      const config = draft.resources.get(block);
      const origins = this.resolve(config ? orderingReferences(config) : [], readerOf(draft, id));
      for (const { to, role } of draft.block(block).links) {
        const group = role === 'hidden' ? draft.nearestKept(to, scope) : null;
        if (group !== null) origins.push({ group, attribute: null, inferred: true });
      }
      return [...origins, ...this.enclosing(scope)];
    });
  }

  private enclosing(scope: Scope): Origin[] {
    const { call, parent } = scope;
    if (call === null || !parent) return [];
    return rememberPair(this.waits, call, parent, () => {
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
      return rememberPair(this.wholeModules, call, reader.scope, () => {
        const inside = draft.scopesOf(call, reader.scope).flatMap((scope) => [...scope.members.values()].flat());
        const members = inside.filter((id) => isKept(draft.instance(id)));
        return members.length ? [{ group: draft.groupOf(members), attribute: null, via: [call] }] : [];
      });
    });
  }
}

function orderingReferences({ dependsOn, repetition, lifecycle, provisioning }: ResourceConfig): Reference[] {
  return [...dependsOn, ...(repetition?.references ?? []), ...(lifecycle?.conditions ?? []), ...provisioning];
}
