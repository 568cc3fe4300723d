/** Finds what each instance waits for without reading it in an argument. */
import { rememberPair, unique, type PairCache } from '../../base/collections';
import type { Reference, ResourceConfig } from '../../input/configuration';
import { isCarried } from '../../model/lookup';
import type { BlockId, InstanceId, Origin } from '../../model/stack';
import type { Scope } from '../draft';
import { isKept } from '../records';
import type { ArgumentContext } from './arguments';
import { targetOf } from './blocks';
import type { Reader } from './trace';
import { readerOf } from './written';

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
    if (written) {
      const leads = written.flatMap(({ expression }) => tracer.evaluation.traceExpression(id, expression).leads);
      return leads.map((lead) => finder.originOf(lead));
    }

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
      const origins = config ? this.written(config, readerOf(draft, id)) : [];
      if (draft.block(block).kind === 'data') origins.push(...this.named(block, scope));
      for (const { to, role } of draft.block(block).links) {
        const group = role === 'hidden' ? draft.nearestKept(to, scope) : null;
        if (group !== null) origins.push({ group, attribute: null, inferred: true });
      }
      return [...origins, ...this.enclosing(scope)];
    });
  }

  private written({ dependsOn, repetition, lifecycle, provisioning }: ResourceConfig, reader: Reader): Origin[] {
    const counted = this.resolve(repetition?.references ?? [], reader);
    return [
      ...this.resolve([...dependsOn, ...(lifecycle?.conditions ?? []), ...provisioning], reader),
      ...counted.map((origin): Origin => ({ ...origin, bearing: origin.bearing ?? 'selects' })),
    ];
  }

  /** A read waits for a change to any instance of a resource that it names, even on a branch that is not taken. */
  private named(block: BlockId, scope: Scope): Origin[] {
    const { draft } = this.context;
    const named = draft
      .block(block)
      .links.filter(({ to, role }) => role === 'value' && draft.block(to).kind === 'resource');
    return unique(named.flatMap(({ to }) => draft.nearestKept(to, scope) ?? [])).map((group) => ({
      group,
      attribute: null,
      bearing: 'obscures',
    }));
  }

  private enclosing(scope: Scope): Origin[] {
    const { call, parent } = scope;
    if (call === null || !parent) return [];
    return rememberPair(this.waits, call, parent, () => {
      const dependsOn = this.context.draft.calls.get(call)?.dependsOn ?? [];
      const origins = this.resolve(dependsOn, { scope: parent });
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
        const origins = leads
          .filter(isCarried)
          .map((lead) => finder.originOf({ ...lead, bearing: undefined, path: [] }));
        return [...new Map(origins.map((origin) => [origin.group, origin])).values()];
      }
      return rememberPair(this.wholeModules, call, reader.scope, () => {
        const inside = draft.scopesOf(call, reader.scope).flatMap((scope) => [...scope.members.values()].flat());
        const members = inside.filter((id) => isKept(draft.instance(id)));
        return members.length ? [{ group: draft.groupOf(members), attribute: null, via: [call] }] : [];
      });
    });
  }
}
