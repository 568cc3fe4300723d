/** Follows references through locals, variables and outputs to the resources that they read. */
import type { InstanceKey } from '../../base/address';
import { at, groupBy, remember, rememberPair, unique, type PairCache } from '../../base/collections';
import type { Read, Reference, Repeatable } from '../../input/configuration';
import type { BlockId, GroupId, InstanceId } from '../../model/stack';
import type { Draft, Scope } from '../draft';
import { isKept } from '../records';
import { targetOf } from './blocks';

/** Where a value may come from, before the old values narrow it down. */
export interface Lead {
  group: GroupId;
  /** Empty when the whole object is read, or when plan JSON lost the attribute. */
  path: string[];
  via: BlockId[];
  /** The member at the reader's own key, when plan JSON only suggests that it is the one. */
  likely: InstanceId | undefined;
  /** One of several things that plan JSON lumps together, which may not be read at all. */
  loose: boolean;
}

/** A local that the plan hides, where the trail ends. */
export interface HiddenLocal {
  local: BlockId;
  scope: Scope;
  via: BlockId[];
}

export interface Trace {
  leads: Lead[];
  hidden: HiddenLocal[];
  /** Root variables and locals on the way. */
  inputs: BlockId[];
}

/** Where an expression is written. */
export interface Reader {
  scope: Scope;
  key?: InstanceKey;
  repetition?: Repeatable['repetition'];
  /** Read from the sources, which lose nothing. */
  exact: boolean;
}

const NO_TRACE: Trace = { leads: [], hidden: [], inputs: [] };
/** Far beyond any real chain of locals and outputs, and well within the stack. */
const DEEPEST = 300;
/** Above this many, the leads from a module's instances are merged by block. */
const MOST_SEPARATE_LEADS = 8;

export class Tracer {
  /** By block and path, then by module instance. */
  private readonly traces: PairCache<BlockId, string, Map<Scope, Trace>> = new Map();
  private readonly scopesByKey = new Map<Scope[], Map<InstanceKey | undefined, Scope[]>>();
  /** By module call: two calls of one module share its parsed references. */
  private readonly targets: PairCache<BlockId | null, Reference, BlockId | null> = new Map();
  private depth = 0;

  constructor(private readonly draft: Draft) {}

  traceAll(references: readonly Reference[], reader: Reader, rest: string[] = []): Trace {
    if (references.length === 1) return this.trace(at(references, 0), reader, rest);
    return merge(references.map((reference) => this.trace(reference, reader, rest)));
  }

  private trace(reference: Reference, reader: Reader, rest: string[]): Trace {
    const path = rest.length ? [...reference.path, ...rest] : reference.path;
    if (reference.kind === 'each') return this.traceEach(reader, path);
    const { call } = reader.scope;
    const target = rememberPair(this.targets, call, reference, () => targetOf(this.draft, reference, call) ?? null);
    if (target === null) return NO_TRACE;
    if (reference.kind === 'resource') return this.traceResource(target, reference, reader, path);
    if (reference.kind !== 'module') return this.traceNamed(target, reader.scope, path);
    const { kind, module } = this.draft.block(target);
    return this.traceModule(kind === 'output' && module !== null ? module : target, reference, reader, path);
  }

  /** `each.value` reads what `for_each` reads, at the reader's own key. */
  private traceEach(reader: Reader, path: string[]): Trace {
    const references = (reader.repetition?.references ?? [])
      .filter(({ kind }) => kind !== 'each')
      .map((one): Reference => (typeof one.selector === 'object' ? one : { ...one, selector: 'own' }));
    const trace = this.traceAll(references, { ...reader, exact: false }, path);
    return references.length > 1 ? loosen(trace) : trace;
  }

  private traceResource(block: BlockId, { selector }: Reference, reader: Reader, path: string[]): Trace {
    const { draft } = this;
    const siblings = reader.scope.members.get(block);
    const group = siblings ? draft.subgroup(siblings, isKept) : null;
    if (!siblings || group === null) return NO_TRACE;
    const key = selectedKey(selector, reader);
    const chosen = key === undefined ? undefined : draft.withKey(siblings, key);
    const lead: Lead =
      chosen !== undefined && (reader.exact || selector !== 'own')
        ? { group: draft.groupOf([chosen]), path, via: [], likely: undefined, loose: false }
        : { group, path, via: [], likely: chosen, loose: false };
    return { leads: [lead], hidden: NO_TRACE.hidden, inputs: NO_TRACE.inputs };
  }

  private traceModule(call: BlockId, { selector }: Reference, reader: Reader, path: string[]): Trace {
    const { draft } = this;
    const scopes = draft.scopesOf(call, reader.scope);
    const key = selectedKey(selector, reader);
    const byKey = remember(this.scopesByKey, scopes, () => groupBy(scopes, (scope) => scope.key));
    const chosen = key === undefined ? undefined : byKey.get(key);

    const traceOutputs = (within: Scope[]): Trace => {
      const named = draft.blockIds.get(`${draft.block(call).address}.output.${path[0]}`);
      const outputs = named === undefined ? (draft.outputs.get(call) ?? []) : [named];
      const rest = named === undefined ? [] : path.slice(1);
      const trace = merge(within.flatMap((scope) => outputs.map((output) => this.traceNamed(output, scope, rest))));
      return outputs.length > 1 ? loosen(trace) : trace;
    };
    if (chosen) return traceOutputs(chosen);
    return this.once(reader.scope, call, path, () => this.mergeByBlock(traceOutputs(scopes)));
  }

  private traceNamed(id: BlockId, scope: Scope, path: string[]): Trace {
    return this.once(scope, id, path, () => {
      const { draft } = this;
      const { kind, name, definedBy } = draft.block(id);
      if (kind === 'variable') {
        if (scope.call === null || !scope.parent) return { ...NO_TRACE, inputs: [id] };
        const call = draft.calls.get(scope.call);
        const exact = draft.block(scope.call).definedBy === 'sources';
        const caller: Reader = { scope: scope.parent, key: scope.key, repetition: call?.repetition, exact };
        const reads = call?.arguments.filter((read) => read.at[0] === name) ?? [];
        const trace = this.traceReads(
          reads.map((read) => ({ ...read, at: read.at.slice(1) })),
          caller,
          path,
        );
        // An argument made of constants alone is itself what someone edits.
        return through(id, trace.leads.length || trace.inputs.length ? trace : { ...trace, inputs: [id] });
      }
      const value = draft.namedValues.get(id)?.value;
      if (!value) return { leads: [], hidden: [{ local: id, scope, via: [id] }], inputs: [id] };
      const trace = through(id, this.traceReads(value, { scope, exact: definedBy === 'sources' }, path));
      return kind === 'local' && !trace.leads.length && !trace.inputs.length ? { ...trace, inputs: [id] } : trace;
    });
  }

  /** Follows only the parts of a value that `path` picks. */
  private traceReads(reads: readonly Read[], reader: Reader, path: string[]): Trace {
    const picked = reads.filter(({ at: place }) => place.every((name, index) => (path[index] ?? name) === name));
    // A name that matches no key was read after an index, which references drop.
    return merge(
      (picked.length ? picked : reads).map(({ at: place, references }) => {
        const rest = picked.length ? path.slice(place.length) : path;
        const trace = this.traceAll(references, reader, rest);
        return rest.length && (references.length > 1 || !picked.length) ? loosen(trace) : trace;
      }),
    );
  }

  private once(scope: Scope, block: BlockId, path: string[], make: () => Trace): Trace {
    const traces = rememberPair(this.traces, block, path.join('.'), () => new Map<Scope, Trace>());
    const known = traces.get(scope);
    if (known || this.depth >= DEEPEST) return known ?? NO_TRACE;
    traces.set(scope, NO_TRACE);
    this.depth++;
    const trace = make();
    this.depth--;
    traces.set(scope, trace);
    return trace;
  }

  private mergeByBlock(trace: Trace): Trace {
    if (trace.leads.length <= MOST_SEPARATE_LEADS) return trace;
    const { draft } = this;
    const alike = groupBy(trace.leads, (lead) => `${draft.instance(draft.firstOf(lead.group)).block} ${lead.path}`);
    const leads = [...alike.values()].map((same) => ({
      ...at(same, 0),
      group: draft.groupOf(unique(same.flatMap(({ group }) => draft.members(group)))),
      likely: undefined,
    }));
    // Seen from above the module's instances, one hidden local stands for all of them.
    const hidden = [...groupBy(trace.hidden, ({ local }) => local).values()].map((same) => {
      const first = at(same, 0);
      return { ...first, scope: commonScope(first.scope, at(same, same.length - 1).scope) };
    });
    return { ...trace, leads, hidden };
  }
}

function selectedKey(selector: Reference['selector'], reader: Reader): InstanceKey | undefined {
  return typeof selector === 'object' ? selector.literal : selector === 'own' ? reader.key : undefined;
}

function commonScope(one: Scope, other: Scope): Scope {
  return one === other || !one.parent || !other.parent ? one : commonScope(one.parent, other.parent);
}

function through(block: BlockId, { leads, hidden, inputs }: Trace): Trace {
  return {
    leads: leads.map((lead) => ({ ...lead, via: [block, ...lead.via] })),
    hidden: hidden.map(({ local, scope, via }) => ({ local, scope, via: [block, ...via] })),
    inputs,
  };
}

export function loosen(trace: Trace): Trace {
  return { ...trace, leads: trace.leads.map((lead) => ({ ...lead, loose: true })) };
}

function merge(traces: Trace[]): Trace {
  if (traces.length <= 1) return traces[0] ?? NO_TRACE;
  const leads = new Map<string, Lead>();
  const hidden = new Map<string, HiddenLocal>();
  const inputs = new Set<BlockId>();
  for (const trace of traces) {
    for (const lead of trace.leads) leads.set(`${lead.group} ${lead.likely} ${lead.loose} ${lead.path}`, lead);
    for (const local of trace.hidden) hidden.set(`${local.local} ${local.scope.address}`, local);
    for (const input of trace.inputs) inputs.add(input);
  }
  return { leads: [...leads.values()], hidden: [...hidden.values()], inputs: [...inputs] };
}
